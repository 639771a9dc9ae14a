package io.hugepg.core.cluster;

import java.util.Optional;
import java.util.Set;

/**
 * What Patroni's ConfigMaps say, and what the operator has asked of the instances.
 *
 * @param leader the instance that holds the leader lock
 * @param voters the replicas that Patroni counts as synchronous
 * @param busy whether a switchover or a restart in place is under way
 * @param warm the replicas that have just loaded the primary's hot blocks, or run out of time doing so
 */
public record Patroni(
        Optional<String> systemId, Optional<String> leader, Set<String> voters, boolean busy, Set<String> warm) {}
