package io.hugepg.core.plan.rollout;

import io.hugepg.core.observed.Instance;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Occurrence;
import java.time.Duration;

/**
 * Removes a pod that only a sidecar keeps from ending. It would have the hours of grace that are meant for Postgres, and
 * a kubelet does not shorten a grace period once that has begun.
 */
public final class LingeringPods {
    /** Kubernetes' default grace period. */
    private static final Duration GRACE = Duration.ofSeconds(30);

    private LingeringPods() {}

    public static void remove(PlanBuilder draft) {
        for (Instance instance : draft.seen.instances()) {
            instance.pod()
                    .filter(pod -> pod.deleting() && pod.report().ended())
                    .filter(pod -> draft.seen
                            .nodeOf(instance.name())
                            .filter(NodeView::ready)
                            .isPresent())
                    .filter(pod -> draft.hasLasted("end of " + pod.uid(), GRACE))
                    .ifPresent(pod -> {
                        draft.first(new Step.AbandonPod(instance.name()));
                        draft.warnOnce(
                                "sidecar of " + pod.uid(),
                                Occurrence.SidecarLeftBehind,
                                "Postgres in " + instance.name()
                                        + " has stopped, but another container has not, so its pod is removed without waiting. Make that container exit on SIGTERM.");
                    });
        }
    }
}
