package io.hugepg.kube.cluster;

import io.hugepg.api.Scheduling;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Json;
import io.hugepg.kube.fleet.SchedulingRules;
import java.util.Objects;
import java.util.function.Consumer;

/** Checks the scheduling fields of a spec. */
final class SchedulingReader {
    /** Bounded, because each rule is checked against every node or pod on threads that all clusters share. */
    private static final int LONGEST = 16 << 10;

    private SchedulingReader() {}

    static Constraints read(String field, Scheduling scheduling, Consumer<Problem> problems) {
        int length = Json.write(scheduling).length();
        if (length > LONGEST) {
            problems.accept(new Problem(
                    field,
                    "As JSON it takes " + length + " bytes, and the limit is " + LONGEST
                            + ". Select nodes by a label that they share."));
            return Constraints.NONE;
        }
        try {
            return SchedulingRules.read(scheduling);
        } catch (IllegalArgumentException e) {
            problems.accept(new Problem(field, Objects.toString(e.getMessage())));
            return Constraints.NONE;
        }
    }
}
