package io.hugepg.core.kernel;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import java.util.Map;
import java.util.Optional;

/**
 * Whether an instance can meet the Linux 7.0 regression: a page fault taken under the buffer freelist's spinlock,
 * which preemption lengthens.
 */
public sealed interface Exposure {
    /** The last major version that has a buffer freelist. */
    int LAST_AFFECTED_POSTGRES = 18;

    /** The collapse was published on 96 cores and over 100GB of buffers. These bounds are cautious, not measured. */
    Bytes LARGE_BUFFERS = Bytes.gibi(16);

    int MANY_CORES = 16;

    String explanation();

    /** Every precondition holds. The explanation says how much that is likely to matter. */
    record Exposed(String explanation) implements Exposure {}

    /** A precondition is known not to hold. */
    record Safe(String explanation) implements Exposure {}

    /** A fact about the node is missing. */
    record Unknown(String explanation) implements Exposure {}

    /** Judges from the labels that inspection wrote on the instance's node. */
    static Exposure judge(
            Map<String, String> nodeLabels, boolean onHugePages, int postgresMajor, Bytes sharedBuffers, int cores) {
        return judge(
                Optional.ofNullable(nodeLabels.get(NodeLabels.PREEMPTION)).flatMap(PreemptionMode::parse),
                Optional.ofNullable(nodeLabels.get(NodeLabels.SHARED_MEMORY_THP))
                        .map(Boolean::valueOf),
                onHugePages,
                postgresMajor,
                sharedBuffers,
                cores);
    }

    /** An empty {@code mode} or {@code sharedMemoryThp} is unknown. */
    static Exposure judge(
            Optional<PreemptionMode> mode,
            Optional<Boolean> sharedMemoryThp,
            boolean onHugePages,
            int postgresMajor,
            Bytes sharedBuffers,
            int cores) {
        if (onHugePages) {
            return new Safe("Shared memory is on huge pages.");
        }
        if (postgresMajor > LAST_AFFECTED_POSTGRES) {
            return new Safe("PostgreSQL " + postgresMajor + " has no buffer freelist, so no spinlock to stall on.");
        }
        if (sharedMemoryThp.orElse(false)) {
            return new Safe("The node backs shared memory with transparent huge pages.");
        }
        String risk = risk(sharedBuffers, cores);
        if (mode.isEmpty()) {
            return new Unknown("Shared memory is on base pages, and the node's preemption mode is unknown. If it is"
                    + " lazy or full: " + risk + " State the mode with the node annotation "
                    + NodeLabels.STATED_PREEMPTION + ", or use huge pages.");
        }
        if (mode.get() != PreemptionMode.LAZY && mode.get() != PreemptionMode.FULL) {
            return new Safe("The node's preemption mode is " + mode.get() + ", not lazy or full.");
        }
        String fact = "PostgreSQL " + postgresMajor + " runs on base pages under " + mode.get() + " preemption";
        String fix = " To rule it out, give the node huge pages and set spec.hugePages.policy to Required.";
        if (sharedMemoryThp.isEmpty()) {
            return new Unknown(fact + ", and the node's transparent huge page setting is unknown (see kubectl get"
                    + " hpn). " + risk + fix);
        }
        return new Exposed(fact + ", without transparent huge pages. " + risk + fix);
    }

    private static String risk(Bytes sharedBuffers, int cores) {
        boolean largeBuffers = !LARGE_BUFFERS.exceeds(sharedBuffers);
        boolean manyCores = cores >= MANY_CORES;
        String size = "With " + sharedBuffers + " of shared_buffers and " + cores + (cores == 1 ? " core" : " cores");
        if (largeBuffers && manyCores) {
            return size + " the risk is real: throughput can halve while the buffers are cold and clients far"
                    + " outnumber cores.";
        }
        return size + (largeBuffers || manyCores ? " the risk is low" : " this is unlikely to matter")
                + ": the slowdown needs both a very large buffer pool and many cores.";
    }
}
