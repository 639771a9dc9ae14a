package io.hugepg.core.cluster;

/**
 * How often the primary has changed. A change that the operator did not ask for is a failover.
 *
 * @param asked whether the operator has asked for a switchover, and not yet seen how it ended
 */
public record Successions(boolean asked, long switchovers, long failovers) {
    public static final Successions NONE = new Successions(false, 0, 0);

    public Successions withAsked(boolean next) {
        return new Successions(next, switchovers, failovers);
    }

    /** Counts a change of primary. */
    public Successions changed() {
        return asked
                ? new Successions(false, switchovers + 1, failovers)
                : new Successions(false, switchovers, failovers + 1);
    }
}
