package io.hugepg.core.plan.step;

import io.hugepg.core.sizing.SizingRequest;
import java.util.List;
import java.util.function.Function;

/** A Job that the planner can ask for. */
public sealed interface HelperJob {
    /** What follows the cluster's name and a hyphen in the Job's name. */
    String name();

    /** Calls the function for its kind. A new kind adds a parameter, so the compiler finds every caller. */
    <T> T match(Function<SizeSegment, T> sizing);

    /** Asks Postgres for the size of its shared memory segment. */
    record SizeSegment(SizingRequest request, List<String> pullSecrets) implements HelperJob {
        public static String nameOf(String key) {
            return "size-" + key;
        }

        @Override
        public <T> T match(Function<SizeSegment, T> sizing) {
            return sizing.apply(this);
        }

        @Override
        public String name() {
            return nameOf(request.key());
        }
    }
}
