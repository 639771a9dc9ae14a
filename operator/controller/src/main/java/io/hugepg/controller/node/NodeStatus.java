package io.hugepg.controller.node;

import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.core.kernel.Preemption;
import io.hugepg.core.kernel.PreemptionMode;
import io.hugepg.core.node.NodeHealth;
import io.hugepg.core.node.NodeReport;
import io.hugepg.core.node.PagePool;
import io.hugepg.core.node.ProbeReport;
import io.hugepg.core.node.ProbeScope.Exemption;
import io.hugepg.kube.Conditions;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Renders a report as a HugePageNode's status. The same report gives the same status, whenever it is rendered. */
final class NodeStatus {
    private NodeStatus() {}

    static HugePageNodeStatus render(
            NodeReport report,
            Optional<Exemption> exemption,
            ProbeRecord record,
            @Nullable HugePageNodeStatus previous) {
        Preemption preemption = report.preemption();
        return new HugePageNodeStatus(
                report.node().pool(),
                new HugePageNodeStatus.Kernel(
                        report.node().release(),
                        new HugePageNodeStatus.Preemption(
                                preemption.mode().map(PreemptionMode::toString).orElse("unknown"),
                                preemption.certainty().toString(),
                                preemption.source()),
                        report.sliceExtension().toString()),
                report.probe()
                        .map(ProbeReport::thp)
                        .map(thp -> new HugePageNodeStatus.TransparentHugePages(
                                thp.enabled(), thp.shmem(), thp.appliesToSharedMemory()))
                        .orElse(null),
                report.probe().flatMap(ProbeReport::pagesInMemoryLimit).orElse(null),
                report.pools().stream().map(NodeStatus::pages).toList(),
                report.warnings().stream()
                        .map(warning ->
                                new HugePageNodeStatus.Warning(warning.reason().name(), warning.message()))
                        .toList(),
                new HugePageNodeStatus.Summary(
                        column(report, PagePool::advertised),
                        column(report, PagePool::available),
                        report.warnings().stream()
                                .findFirst()
                                .map(warning -> warning.action())
                                .orElse(null)),
                record.status(),
                // There is no spec, so the generation stays at 1.
                Conditions.of(
                        NodeHealth.of(report, exemption, record.history()),
                        previous == null ? null : previous.conditions(),
                        1));
    }

    private static HugePageNodeStatus.Pages pages(PagePool pool) {
        return new HugePageNodeStatus.Pages(
                pool.size().toString(),
                pool.advertised(),
                pool.requested(),
                pool.probed().map(ProbeReport.Pool::total).orElse(null),
                pool.probed().map(ProbeReport.Pool::free).orElse(null),
                pool.excluded(),
                pool.probed().stream()
                        .flatMap(probed -> probed.numa().stream())
                        .map(numa -> new HugePageNodeStatus.Numa(numa.node(), numa.total(), numa.free()))
                        .toList());
    }

    /** Without spaces, so that awk and cut see one column. */
    private static String column(NodeReport report, ToLongFunction<PagePool> count) {
        String text = report.pools().stream()
                .filter(pool -> pool.advertised() > 0)
                .map(pool -> count.applyAsLong(pool) + "×" + pool.size())
                .collect(Collectors.joining(","));
        return text.isEmpty() ? "none" : text;
    }
}
