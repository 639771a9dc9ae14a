package io.hugepg.core.plan.failover;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.spec.Durability;
import java.time.Duration;
import java.util.Objects;

/**
 * How Patroni is to choose a leader.
 *
 * @param mostLag the most that a replica may lag and still take over, in bytes behind the primary's last known position
 * @param startSeconds how long a primary that has crashed may recover before a replica takes over
 * @param guarded whether a promotion must wait while Patroni's record of the last primary is gone
 */
public record FailoverRules(boolean synchronous, boolean strict, long mostLag, long startSeconds, boolean guarded) {
    private static final long ANY_LAG = 1L << 62;
    private static final long ASYNCHRONOUS_LAG = 1L << 20;
    private static final long HOWEVER_LONG = Duration.ofDays(365).toSeconds();

    /**
     * With synchronous replication, failover is immediate and ignores lag: the replica has every acknowledged commit,
     * and opens long before crash recovery would end. Otherwise the primary may recover for as long as it takes,
     * because a replica may lack commits.
     */
    public static FailoverRules of(Ledger ledger) {
        PatroniConfig config = Objects.requireNonNull(ledger.config());
        boolean synchronous = config.synchronous();
        // A standby's next leader gets what it lacks from the source.
        boolean follows = config.following() != null && !config.following().archiving();
        return new FailoverRules(
                synchronous,
                synchronous && config.durability() == Durability.STRICT_SYNCHRONOUS,
                synchronous || follows ? ANY_LAG : ASYNCHRONOUS_LAG,
                synchronous && ledger.contested() ? 0 : HOWEVER_LONG,
                ledger.contested());
    }

    /** Whether Patroni lacks the records that tell a stale replica from a current one. */
    public boolean blind(PatroniView.Records records) {
        return guarded && !(synchronous ? records.synchronous() : records.position());
    }
}
