package io.hugepg.core.health;

import io.hugepg.core.kernel.Exposure;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The conditions about pages. They come from the running processes, never from the spec. */
final class PageConditions {
    private static final String NONE_RUNS = "No instance is running.";

    private PageConditions() {}

    static StatusCondition active(Snapshot seen) {
        List<Instance> running = running(seen);
        if (running.isEmpty()) {
            return new StatusCondition(StatusCondition.HUGE_PAGES_ACTIVE, Truth.Unknown, Reason.NotRunning, NONE_RUNS);
        }
        String sizes = running.stream()
                .map(instance ->
                        instance.name() + " runs on " + server(instance).pageSize() + " pages")
                .collect(Collectors.joining(", ", "", "."));
        if (running.stream().allMatch(instance -> server(instance).hugePages())) {
            return new StatusCondition(StatusCondition.HUGE_PAGES_ACTIVE, Truth.True, Reason.Verified, sizes);
        }
        ClusterSpec.Policy policy = seen.intent() instanceof ParsedSpec.Valid valid
                ? valid.spec().pages().policy()
                : ClusterSpec.Policy.REQUIRED;
        return switch (policy) {
            case REQUIRED -> inactive(Reason.BasePages, sizes);
            case DISABLED -> inactive(Reason.Disabled, sizes + " spec.hugePages.policy is Disabled.");
            case PREFERRED ->
                inactive(
                        Reason.FellBack,
                        sizes + " No eligible node had enough huge pages when the pod was created. Add pages to its"
                                + " node, then restart the instance.");
        };
    }

    static StatusCondition exposed(Snapshot seen) {
        StatusCondition worst =
                new StatusCondition(StatusCondition.PREEMPTION_EXPOSED, Truth.Unknown, Reason.NotRunning, NONE_RUNS);
        int worstRank = -1;
        for (Instance instance : running(seen)) {
            StatusCondition finding = exposure(seen, instance);
            int rank = List.of(Truth.False, Truth.Unknown, Truth.True).indexOf(finding.truth());
            if (rank > worstRank) {
                worst = finding;
                worstRank = rank;
            }
        }
        return worst;
    }

    static long countOffHugePages(Snapshot seen) {
        return running(seen).stream()
                .filter(instance -> !server(instance).hugePages())
                .count();
    }

    static long countExposed(Snapshot seen) {
        return running(seen).stream()
                .filter(instance -> exposure(seen, instance).truth() == Truth.True)
                .count();
    }

    private static StatusCondition exposure(Snapshot seen, Instance instance) {
        Instance.Pod pod = instance.placed().orElseThrow();
        ServerState.Running server = server(instance);
        Optional<NodeView> node = pod.node().flatMap(seen.site()::node);
        long millicores = Optional.ofNullable(pod.shape().footprint().limits().get("cpu"))
                .or(() -> node.map(view -> view.allocatable().get("cpu")))
                .orElse(1000L);
        Exposure exposure = Exposure.judge(
                node.map(NodeView::labels).orElse(Map.of()),
                server.hugePages(),
                server.major(),
                pod.shape().sharedBuffers(),
                (int) Math.min(Integer.MAX_VALUE, (millicores + 999) / 1000));
        String message = instance.name() + ": " + exposure.explanation();
        if (exposure instanceof Exposure.Exposed) {
            return new StatusCondition(StatusCondition.PREEMPTION_EXPOSED, Truth.True, Reason.Exposed, message);
        }
        return exposure instanceof Exposure.Safe
                ? new StatusCondition(
                        StatusCondition.PREEMPTION_EXPOSED,
                        Truth.False,
                        Reason.NotExposed,
                        "No instance is exposed. " + message)
                : new StatusCondition(StatusCondition.PREEMPTION_EXPOSED, Truth.Unknown, Reason.KernelUnknown, message);
    }

    private static StatusCondition inactive(Reason reason, String message) {
        return new StatusCondition(StatusCondition.HUGE_PAGES_ACTIVE, Truth.False, reason, message);
    }

    private static List<Instance> running(Snapshot seen) {
        return seen.instances().stream()
                .filter(instance -> instance.running().isPresent())
                .toList();
    }

    private static ServerState.Running server(Instance instance) {
        return instance.running().orElseThrow();
    }
}
