package io.hugepg.core.sizing;

import io.hugepg.core.status.Problem;
import java.time.Duration;
import java.util.List;

/** How far a sizing Job has come. */
public sealed interface SizingOutcome {
    record Sized(Sizing sizing) implements SizingOutcome {}

    /** Only a change of the spec can help. */
    record Refused(List<Problem> problems) implements SizingOutcome {
        public Refused {
            problems = List.copyOf(problems);
        }
    }

    /** The Job may still answer. */
    record Waiting(String why) implements SizingOutcome {}

    /** The Job ended with no answer, and another may give one. */
    record Retry(String why) implements SizingOutcome {
        private static final Duration PAUSE = Duration.ofSeconds(20);

        /** A young Job is kept, so that a lasting failure does not become a busy loop. */
        public SizingOutcome atAge(Duration age) {
            return age.compareTo(PAUSE) < 0 ? new Waiting(why) : this;
        }
    }
}
