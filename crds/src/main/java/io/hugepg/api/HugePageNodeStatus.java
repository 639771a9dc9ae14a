package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of a node. A field that comes from the probe is absent until one has run since the node booted. */
public record HugePageNodeStatus(
        @JsonPropertyDescription("The node pool, from the platform's label.")
        String pool,

        @JsonPropertyDescription("The running kernel.") Kernel kernel,

        @JsonPropertyDescription("The transparent huge page (THP) settings.") @Nullable
        TransparentHugePages transparentHugePages,

        @JsonPropertyDescription("Whether the node charges huge pages to a container's memory limit.") @Nullable
        Boolean pagesCountTowardMemoryLimit,

        @JsonPropertyDescription("Each page size that the node advertises or has reserved.")
        List<Pages> hugePages,

        @JsonPropertyDescription("What an administrator should mend, the gravest first.")
        List<Warning> warnings,

        @JsonPropertyDescription("The columns of kubectl get.")
        Summary summary,

        @JsonPropertyDescription("The operator's record of its probes, which spares a new one when it restarts.")
        HugePageNodeProbe probe,

        @JsonPropertyDescription("Inspected and Healthy.") List<Condition> conditions) {

    /** The running kernel. */
    public record Kernel(
            @JsonPropertyDescription("The release, as uname -r prints it.")
            String release,

            @JsonPropertyDescription("The preemption mode.") Preemption preemption,

            @JsonPropertyDescription("The rseq time slice extension: enabled, disabled, absent or unknown.")
            String rseqSliceExtension) {}

    /** The preemption mode. */
    public record Preemption(
            @JsonPropertyDescription("none, voluntary, full, lazy, rt or unknown.")
            String mode,

            @JsonPropertyDescription("certain (as booted), likely, stated (by an administrator) or unknown.")
            String certainty,

            @JsonPropertyDescription("What the mode was taken from, or why it is unknown.")
            String source) {}

    /** The THP settings. */
    public record TransparentHugePages(
            @JsonPropertyDescription("The setting for private memory, or unsupported. It does not cover the buffers.")
            String enabled,

            @JsonPropertyDescription("The setting for shared memory, or unsupported.")
            String shmemEnabled,

            @JsonPropertyDescription("Whether Postgres's shared memory gets THP when it is not on huge pages.")
            boolean appliesToSharedMemory) {}

    /** One page size. Every figure counts pages. */
    public record Pages(
            @JsonPropertyDescription("The page size.") String size,

            @JsonPropertyDescription("Pages that the kubelet offers to the scheduler.")
            long advertised,

            @JsonPropertyDescription("Pages that the node's pods request.")
            long requested,

            @JsonPropertyDescription("Pages in the kernel's pool at the last probe.") @Nullable
            Long total,

            @JsonPropertyDescription("Pages neither in use nor promised to a mapping at the last probe.") @Nullable
            Long free,

            @JsonPropertyDescription("Whether new instances that need this size are kept off the node.")
            boolean excluded,

            @JsonPropertyDescription("The pool on each NUMA node at the last probe.")
            List<Numa> numa) {}

    /** One NUMA node's part of a pool. */
    public record Numa(
            @JsonPropertyDescription("The NUMA node's number.")
            int node,

            @JsonPropertyDescription("Its pages.") long total,

            @JsonPropertyDescription("Its untouched pages. The kernel does not count promised pages per NUMA node.")
            long free) {}

    /** Something to mend. */
    public record Warning(
            @JsonPropertyDescription("The cause, as one word for programs.")
            String reason,

            @JsonPropertyDescription("The fact, its cause and the fix, for people.")
            String message) {}

    /** The columns of the table. */
    public record Summary(
            @JsonPropertyDescription("The advertised pages of every size.")
            String advertised,

            @JsonPropertyDescription("The pages that a new instance can get: advertised, not requested, not excluded.")
            String available,

            @JsonPropertyDescription("The fix for the first warning, in a few words.") @Nullable
            String action) {}
}
