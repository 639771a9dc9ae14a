package io.hugepg.core.audit;

import io.hugepg.core.kernel.KernelEvidence;
import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.kernel.Preemption;
import io.hugepg.core.kernel.PreemptionMode;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.ProbeReport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The node under a Postgres: what its Node says, and what a container saw there. Either may be missing.
 *
 * @param marks the Node's labels and annotations
 * @param advertised its allocatable huge pages, if the Node could be read
 */
public record AuditedNode(
        String release,
        String architecture,
        Map<String, String> marks,
        Optional<Map<PageSize, Long>> advertised,
        int cores,
        Optional<Inspection> seen) {
    private static final String DYNAMIC = "PREEMPT_DYNAMIC";

    public static final AuditedNode UNKNOWN = new AuditedNode("", "", Map.of(), Optional.empty(), 0, Optional.empty());

    public AuditedNode with(Optional<Inspection> inspection) {
        return new AuditedNode(release, architecture, marks, advertised, cores, inspection);
    }

    public Optional<KernelVersion> kernel() {
        return KernelVersion.parse(release)
                .or(() -> probe().flatMap(probe ->
                        KernelVersion.parse(probe.kernel().banner().replaceFirst("^Linux version (\\S+).*", "$1"))));
    }

    /** The size that Postgres maps unless it is told another. */
    PageSize defaultPageSize() {
        return seen.flatMap(Inspection::defaultPageSize).orElse(PageSize.MI_2);
    }

    /** The pages that the kernel holds, which Postgres finds whether or not the kubelet knows of them. */
    Optional<Long> pool(PageSize size) {
        return probe().map(probe -> probe.pool(size).total()).or(() -> schedulable(size));
    }

    Optional<Long> schedulable(PageSize size) {
        return advertised
                .map(pools -> pools.getOrDefault(size, 0L))
                .or(() -> probe().map(probe -> probe.pool(size).total()));
    }

    Optional<Boolean> chargesPagesToMemoryLimit() {
        return probe().flatMap(ProbeReport::pagesInMemoryLimit)
                .or(() -> mark(NodeLabels.PAGES_IN_MEMORY_LIMIT).map(Boolean::valueOf));
    }

    Optional<Boolean> sharedMemoryThp() {
        return probe().map(probe -> probe.thp().appliesToSharedMemory())
                .or(() -> mark(NodeLabels.SHARED_MEMORY_THP).map(Boolean::valueOf));
    }

    Optional<PreemptionMode> preemption() {
        return mark(NodeLabels.STATED_PREEMPTION)
                .or(() -> probe().isPresent() ? Optional.empty() : mark(NodeLabels.PREEMPTION))
                .flatMap(PreemptionMode::parse)
                .or(() -> kernel().flatMap(version ->
                        infer(version, probe().map(ProbeReport::kernel).orElse(usual(List.of())))));
    }

    /** The mode after booting a usual build of that version with today's boot arguments. */
    Optional<PreemptionMode> preemptionOn(KernelVersion target) {
        return infer(
                target, usual(probe().map(probe -> probe.kernel().commandLine()).orElse(List.of())));
    }

    private Optional<PreemptionMode> infer(KernelVersion version, KernelEvidence evidence) {
        String machine = seen.map(Inspection::machine).orElse("x86_64");
        String spelt = Map.of("x86_64", "amd64", "aarch64", "arm64").getOrDefault(machine, machine);
        return Preemption.infer(version, architecture.isEmpty() ? spelt : architecture, evidence)
                .mode();
    }

    private static KernelEvidence usual(List<String> commandLine) {
        return new KernelEvidence(DYNAMIC, commandLine, Set.of());
    }

    private Optional<String> mark(String key) {
        return Optional.ofNullable(marks.get(key));
    }

    private Optional<ProbeReport> probe() {
        return seen.flatMap(Inspection::node);
    }
}
