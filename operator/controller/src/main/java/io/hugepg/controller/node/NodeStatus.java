package io.hugepg.controller.node;

import io.hugepg.api.Condition;
import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.core.kernel.Preemption;
import io.hugepg.core.kernel.PreemptionMode;
import io.hugepg.core.node.NodeReport;
import io.hugepg.core.node.PagePool;
import io.hugepg.core.node.ProbeReport;
import io.hugepg.core.node.ProbeScope.Exemption;
import io.hugepg.core.node.Warning;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders a report as a HugePageNode's status. The same report gives the same status, whenever it is rendered. */
final class NodeStatus {
    private NodeStatus() {}

    private record State(String status, String reason, String message) {}

    static HugePageNodeStatus render(
            NodeReport report,
            Optional<Exemption> exemption,
            ProbeRecord record,
            @Nullable HugePageNodeStatus previous,
            Instant now) {
        Preemption preemption = report.preemption();
        State inspected = inspected(report, exemption, record);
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
                                .map(warning -> warning.reason().action())
                                .orElse(null)),
                record.status(),
                List.of(
                        condition("Inspected", inspected, previous, now),
                        condition("Healthy", healthy(report, inspected), previous, now)));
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

    private static State inspected(NodeReport report, Optional<Exemption> exemption, ProbeRecord record) {
        if (report.probe().isPresent()) {
            return new State("True", "Probed", "A probe has run since the node booted.");
        }
        if (exemption.isPresent()) {
            return new State("False", exemption.get().name(), exemption.get().message());
        }
        return record.history()
                .failure()
                .map(failure -> new State("False", "ProbeFailed", "The probe failed: " + failure.cause() + "."))
                .orElse(
                        report.node().ready()
                                ? new State("False", "Probing", "The first probe is running or waiting its turn.")
                                : new State("False", "NodeNotReady", "The node is probed once it is Ready."));
    }

    private static State healthy(NodeReport report, State inspected) {
        if (!report.warnings().isEmpty()) {
            Warning.Reason gravest = report.warnings().get(0).reason();
            return new State(
                    gravest == Warning.Reason.ProbeFailed ? "Unknown" : "False",
                    gravest.name(),
                    report.warnings().stream().map(Warning::message).collect(Collectors.joining(" ")));
        }
        return report.probe().isPresent()
                ? new State("True", "OK", "Nothing to mend.")
                : new State("Unknown", inspected.reason(), inspected.message());
    }

    private static Condition condition(String type, State state, @Nullable HugePageNodeStatus previous, Instant now) {
        String since = Stream.ofNullable(previous)
                .flatMap(status -> Stream.ofNullable(status.conditions()))
                .flatMap(List::stream)
                .filter(old -> old.type().equals(type) && old.status().equals(state.status()))
                .map(Condition::lastTransitionTime)
                .findFirst()
                .orElse(now.truncatedTo(ChronoUnit.SECONDS).toString());
        // There is no spec, so the generation stays at 1.
        return new Condition(type, state.status(), state.reason(), state.message(), 1, since);
    }
}
