package io.hugepg.core.drill;

import java.time.Instant;

/**
 * A drill's Job, as observed.
 *
 * @param request the annotation's value when it began
 */
public record DrillJob(String stanza, String request, Instant created, State state) {
    /** How far it has got. */
    public sealed interface State {}

    /** None of its containers has started. The cause may be empty. */
    public record Waiting(String cause) implements State {}

    /** It copies the backup and replays the WAL, or checks the copy. */
    public record Working(boolean restored, String progress) implements State {}

    /** It has come to a result. */
    public record Ended(DrillResult result) implements State {}

    /** It has ended for want of room, or its pod was taken away. */
    public record CutShort(String cause) implements State {}
}
