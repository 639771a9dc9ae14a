package io.hugepg.core.ledger;

/**
 * How often the primary has changed. A change that the operator did not ask for is a failover.
 *
 * @param asked whether the operator has asked for a switchover, and not yet seen how it ended
 */
public record PrimaryChanges(boolean asked, long switchovers, long failovers) {
    public static final PrimaryChanges NONE = new PrimaryChanges(false, 0, 0);

    public PrimaryChanges withAsked(boolean next) {
        return new PrimaryChanges(next, switchovers, failovers);
    }

    /** Counts a change of primary. */
    public PrimaryChanges changed() {
        return asked
                ? new PrimaryChanges(false, switchovers + 1, failovers)
                : new PrimaryChanges(false, switchovers, failovers + 1);
    }
}
