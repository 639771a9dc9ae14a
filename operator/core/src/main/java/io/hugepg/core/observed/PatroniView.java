package io.hugepg.core.observed;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * What Patroni's ConfigMaps say, and what the operator has asked of the instances.
 *
 * @param leader the instance that holds the leader lock
 * @param renewed when the leader last renewed the lock, by the clock of its node
 * @param voters the replicas that Patroni counts as synchronous
 * @param busy whether a switchover or a restart in place is under way
 * @param warm the replicas that have just loaded the primary's hot blocks, or run out of time doing so
 */
public record PatroniView(
        Optional<String> systemId,
        Optional<String> leader,
        Optional<Instant> renewed,
        Set<String> voters,
        boolean busy,
        Set<String> warm,
        Records records) {
    public static final PatroniView UNKNOWN = new PatroniView(
            Optional.empty(), Optional.empty(), Optional.empty(), Set.of(), false, Set.of(), Records.WHOLE);

    /**
     * What Patroni needs to choose a leader.
     *
     * @param synchronous whether it has a record of who is synchronous
     * @param position whether it has a record of how far the primary got
     * @param successor the instance named to lead while those records are missing; any other value means that this is
     *     undecided
     * @param initializing whether an instance has claimed the right to run initdb, and not finished
     */
    public record Records(boolean synchronous, boolean position, Optional<String> successor, boolean initializing) {
        public static final Records WHOLE = new Records(true, true, Optional.empty(), false);
    }
}
