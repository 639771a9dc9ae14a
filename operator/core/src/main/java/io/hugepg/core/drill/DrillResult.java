package io.hugepg.core.drill;

import java.time.Instant;
import java.util.Optional;

/**
 * What a drill has found.
 *
 * @param restored empty if the restore itself failed
 * @param failure empty if it passed
 */
public record DrillResult(Instant time, String stanza, Optional<Restored> restored, String failure) {
    /** The backup, the last commit that came back, and how long the restore took. */
    public record Restored(String backup, Instant to, long seconds) {}

    public boolean passed() {
        return failure.isEmpty();
    }
}
