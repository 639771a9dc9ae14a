package io.hugepg.core.plan.step;

import java.time.Duration;

/** What happens to the pooler's clients while a step takes the primary away. */
public enum Pause {
    /** There is no pooler, or the step does not touch the primary. */
    NONE,
    /** They are held. If a transaction stays open, they are let go, and the step is not taken. */
    PATIENT,
    /** They are held, and the step is taken even if it ends a transaction. */
    FORCED;

    /** How long clients are held for the transactions that are open. */
    public static final Duration TO_DRAIN = Duration.ofSeconds(3);

    /** How long they run between two attempts. */
    public static final Duration REST = Duration.ofSeconds(10);

    /** How long a change waits for a moment with no long transaction. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    /** If the checkpoint takes longer than this, the step is planned once more, as its reasons may no longer hold. */
    public static final Duration FRESH = Duration.ofSeconds(10);

    /** An attempt that was given up this long ago belonged to another change. */
    public static final Duration FORGOTTEN = Duration.ofSeconds(45);
}
