package io.hugepg.core.kernel;

import java.util.List;
import java.util.Locale;

/** The rseq time slice extension, the kernel's own remedy for preempted lock holders. A program must opt in. */
public enum SliceExtension {
    ENABLED,
    DISABLED,
    ABSENT,
    UNKNOWN;

    private static final KernelVersion FIRST = new KernelVersion(7, 0);

    public static SliceExtension infer(KernelVersion version, KernelEvidence evidence) {
        if (!evidence.config().contains("RSEQ_SLICE_EXTENSION")) {
            return evidence.config().isEmpty() && version.atLeast(FIRST) ? UNKNOWN : ABSENT;
        }
        List<String> values = evidence.parameter("rseq_slice_ext");
        return values.stream().anyMatch(value -> value.matches("(?i)([0nf]|of).*")) ? DISABLED : ENABLED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
