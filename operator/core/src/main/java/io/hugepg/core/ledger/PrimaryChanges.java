package io.hugepg.core.ledger;

/** How often the primary has changed. A change that the operator did not ask for is a failover. */
public record PrimaryChanges(long switchovers, long failovers) {
    public static final PrimaryChanges NONE = new PrimaryChanges(0, 0);

    public PrimaryChanges plusOne(boolean planned) {
        return planned
                ? new PrimaryChanges(switchovers + 1, failovers)
                : new PrimaryChanges(switchovers, failovers + 1);
    }
}
