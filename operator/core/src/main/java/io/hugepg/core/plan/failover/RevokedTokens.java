package io.hugepg.core.plan.failover;

import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Handles pod tokens that became invalid because their ServiceAccount was deleted, even if it was recreated. Patroni
 * then keeps the primary up only while every instance answers, so nothing may be disturbed. If the primary is down
 * anyway, the pods are replaced, since new tokens allow a failover.
 */
public final class RevokedTokens {
    /** A kubelet renews a token before it is this old. */
    private static final Duration LIFETIME = Duration.ofHours(1);

    private static final Duration OUTAGE = Duration.ofSeconds(30);

    private RevokedTokens() {}

    public static Optional<Progress> revoked(PlanBuilder draft) {
        Snapshot seen = draft.seen;
        List<String> revoked = seen.references()
                .accountCreated()
                .map(created -> Duration.between(created, seen.now()))
                .filter(age -> age.compareTo(LIFETIME) < 0)
                .map(age -> seen.instances().stream()
                        .filter(instance -> instance.placed()
                                .filter(pod -> pod.age().compareTo(age) > 0)
                                .isPresent())
                        .map(Instance::name)
                        .toList())
                .orElse(List.of());
        if (revoked.isEmpty()) {
            return Optional.empty();
        }
        // An instance that renews the lock has a token that works.
        boolean locked = seen.patroni()
                .renewed()
                .filter(time -> time.plus(OUTAGE).isAfter(seen.now()))
                .isPresent();
        if (!seen.led() && !locked && draft.hasLasted("tokens", OUTAGE)) {
            revoked.forEach(
                    name -> draft.then(new Step.ReplacePod(name, "its token is void, and no instance takes writes")));
        }
        return Optional.of(new Progress.Blocked(
                Reason.TokensRevoked,
                "The instances' ServiceAccount was deleted and made anew, so Patroni cannot reach the API server until the"
                        + " kubelets renew its tokens, within an hour. Until then changes wait, and a failover takes a minute."
                        + " To end this now, with a short outage, run: kubectl delete pod "
                        + revoked.stream().map(Instance::podOf).collect(Collectors.joining(" "))));
    }
}
