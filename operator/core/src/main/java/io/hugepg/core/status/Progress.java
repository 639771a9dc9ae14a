package io.hugepg.core.status;

import java.util.List;
import java.util.stream.Collectors;

/** How far the operator has got with applying a spec. The {@code health} package judges the instances themselves. */
public sealed interface Progress {
    /** Nothing is left to change. */
    record Settled() implements Progress {}

    /** Any state other than settled, with a reason for programs and a message for people. */
    sealed interface Unsettled extends Progress {
        Reason reason();

        String message();
    }

    /** A change is under way. */
    record Working(Reason reason, String message) implements Unsettled {}

    /** A change waits for something outside the operator, such as capacity. */
    record Blocked(Reason reason, String message) implements Unsettled {}

    /** Only a change of the spec can help. */
    record Stalled(Reason reason, String message) implements Unsettled {
        private static final int MOST_SHOWN = 5;

        public static Stalled by(List<Problem> problems) {
            String shown =
                    problems.stream().limit(MOST_SHOWN).map(Problem::toString).collect(Collectors.joining(" "));
            int hidden = problems.size() - MOST_SHOWN;
            return new Stalled(Reason.InvalidSpec, hidden > 0 ? shown + " And " + hidden + " more." : shown);
        }
    }

    /** The user has suspended or hibernated the cluster. */
    record Paused(Reason reason, String message) implements Unsettled {}
}
