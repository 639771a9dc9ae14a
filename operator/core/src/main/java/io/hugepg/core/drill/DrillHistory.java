package io.hugepg.core.drill;

import java.time.Instant;
import java.util.Optional;

/**
 * What earlier drills have left in the status.
 *
 * @param answered the last value of the annotation that a drill was run for
 */
public record DrillHistory(Optional<DrillResult> last, Optional<Postponement> postponed, String answered) {
    public static final DrillHistory NONE = new DrillHistory(Optional.empty(), Optional.empty(), "");

    /** A drill that says nothing about the backups. */
    public record Postponement(Instant time, String cause) {}

    /** A drill proves nothing of another stanza. */
    Optional<DrillResult> of(String stanza) {
        return last.filter(result -> result.stanza().equals(stanza));
    }
}
