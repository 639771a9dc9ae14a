package io.hugepg.core.node;

import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.kernel.Preemption;
import io.hugepg.core.kernel.PreemptionMode;
import io.hugepg.core.kernel.SliceExtension;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.PageSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Everything concluded about one node. */
public record NodeReport(
        NodeFacts node,
        Optional<ProbeReport> probe,
        Preemption preemption,
        SliceExtension sliceExtension,
        List<PagePool> pools,
        List<Warning> warnings) {

    public static NodeReport of(NodeFacts node, Map<PageSize, Long> requested, ProbeHistory history, PoolNorm norm) {
        Optional<ProbeReport> probe = history.last().map(Reading::report);
        Optional<KernelVersion> version = version(node);
        Preemption preemption = Preemption.unknown("no probe has run since the node booted");
        SliceExtension sliceExtension = SliceExtension.UNKNOWN;
        if (version.isEmpty()) {
            preemption = Preemption.unknown("the release is not a Linux version");
        } else if (probe.isPresent()) {
            preemption = Preemption.infer(
                    version.get(), node.architecture(), probe.get().kernel());
            sliceExtension = SliceExtension.infer(version.get(), probe.get().kernel());
        }
        Optional<PreemptionMode> stated = node.statedPreemption().flatMap(PreemptionMode::parse);
        List<PagePool> pools = sizes(node, probe).stream()
                .map(size -> PagePool.of(size, node, requested.getOrDefault(size, 0L), history.last()))
                .toList();

        List<Warning> warnings = new ArrayList<>(norm.drift(node));
        pools.forEach(pool -> pool.warning().ifPresent(warnings::add));
        if (node.statedPreemption().isPresent() && stated.isEmpty()) {
            warnings.add(new Warning(
                    Warning.Kind.BAD_STATED_PREEMPTION,
                    "%s is ignored, as it is not a preemption mode. Set it to %s."
                            .formatted(NodeLabels.STATED_PREEMPTION, PreemptionMode.CHOICES)));
        }
        history.failure()
                .ifPresent(failure -> warnings.add(new Warning(
                        Warning.Kind.PROBE_FAILED,
                        ("The probe failed: %s. It is tried again at growing intervals, or at once when the node's"
                                        + " annotation %s gets a new value.")
                                .formatted(failure.cause(), NodeLabels.INSPECT))));
        warnings.sort(Comparator.comparing(Warning::kind));
        return new NodeReport(
                node,
                probe,
                stated.map(Preemption::stated).orElse(preemption),
                sliceExtension,
                pools,
                List.copyOf(warnings));
    }

    /** The labels that the node should have. */
    public Map<String, String> labels() {
        Map<String, String> labels = new HashMap<>();
        labels.put(NodeLabels.POOL, node.pool());
        version(node).ifPresent(version -> {
            labels.put(NodeLabels.KERNEL, version.toString());
            labels.put(NodeLabels.KERNEL_CODE, Integer.toString(version.code()));
        });
        preemption.mode().ifPresent(mode -> labels.put(NodeLabels.PREEMPTION, mode.toString()));
        probe.ifPresent(report -> labels.put(
                NodeLabels.SHARED_MEMORY_THP, Boolean.toString(report.thp().appliesToSharedMemory())));
        probe.flatMap(ProbeReport::pagesInMemoryLimit)
                .ifPresent(charged -> labels.put(NodeLabels.PAGES_IN_MEMORY_LIMIT, charged.toString()));
        for (PagePool pool : pools) {
            if (pool.advertised() > 0 && pool.health().isPresent()) {
                labels.put(NodeLabels.pages(pool.size()), pool.excluded() ? NodeLabels.SHORT : NodeLabels.HEALTHY);
            }
        }
        return labels;
    }

    /** Windows has releases such as 10.0.17763, which would pass for a very new Linux. */
    private static Optional<KernelVersion> version(NodeFacts node) {
        return node.linux() ? KernelVersion.parse(node.release()) : Optional.empty();
    }

    private static Set<PageSize> sizes(NodeFacts node, Optional<ProbeReport> probe) {
        Set<PageSize> sizes = new TreeSet<>(node.capacity().keySet());
        sizes.addAll(node.advertised().keySet());
        probe.ifPresent(report -> report.pools().forEach((size, pool) -> {
            if (pool.total() > 0) {
                sizes.add(size);
            }
        }));
        return sizes;
    }
}
