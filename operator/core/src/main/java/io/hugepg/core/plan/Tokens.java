package io.hugepg.core.plan;

import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.Snapshot;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A pod's token dies with its ServiceAccount, even if one of that name is made again. Patroni then keeps the primary up
 * only while every instance answers, so nothing may be disturbed, and a person chooses whether to take the outage.
 */
final class Tokens {
    /** A kubelet renews a token before it is this old. */
    private static final Duration LIFETIME = Duration.ofHours(1);

    private Tokens() {}

    static Optional<Progress> revoked(Snapshot seen) {
        return seen.references()
                .accountCreated()
                .map(created -> Duration.between(created, seen.now()))
                .filter(age -> age.compareTo(LIFETIME) < 0)
                .map(age -> seen.instances().stream()
                        .filter(instance -> instance.placed()
                                .filter(pod -> pod.age().compareTo(age) > 0)
                                .isPresent())
                        .map(instance -> Instance.podOf(instance.name()))
                        .collect(Collectors.joining(" ")))
                .filter(pods -> !pods.isEmpty())
                .map(pods -> new Progress.Blocked(
                        "TokensRevoked",
                        "The instances' ServiceAccount was deleted and made anew, so Patroni cannot reach the API server until the"
                                + " kubelets renew its tokens, within an hour. Until then there is no failover, and changes wait."
                                + " To end this now, with a short outage, run: kubectl delete pod " + pods));
    }
}
