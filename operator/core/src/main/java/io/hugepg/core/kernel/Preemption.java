package io.hugepg.core.kernel;

import static io.hugepg.core.kernel.PreemptionMode.FULL;
import static io.hugepg.core.kernel.PreemptionMode.LAZY;
import static io.hugepg.core.kernel.PreemptionMode.NONE;
import static io.hugepg.core.kernel.PreemptionMode.RT;
import static io.hugepg.core.kernel.PreemptionMode.VOLUNTARY;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A preemption mode, and how far to trust it. Only debugfs is authoritative, and a pod cannot read it.
 *
 * @param source what the mode was taken from, or why it is unknown
 */
public record Preemption(Optional<PreemptionMode> mode, Certainty certainty, String source) {
    private static final KernelVersion FIRST_DYNAMIC = new KernelVersion(5, 12);
    private static final KernelVersion FIRST_TO_ANNOUNCE_DYNAMIC = new KernelVersion(5, 18);
    private static final KernelVersion FIRST_LAZY = new KernelVersion(6, 13);
    private static final KernelVersion DEBIAN_LAZY = new KernelVersion(6, 19);

    /** From here, architectures that have lazy preemption have only it and full. */
    private static final KernelVersion RESTRICTED = new KernelVersion(7, 0);

    /** A version by which each architecture had lazy preemption. */
    private static final Map<String, KernelVersion> HAS_LAZY = Map.of(
            "amd64", FIRST_LAZY,
            "arm64", new KernelVersion(6, 16),
            "ppc64le", RESTRICTED,
            "s390x", RESTRICTED,
            "riscv64", RESTRICTED,
            "loong64", RESTRICTED);

    /** {@code CERTAIN} holds for the boot: root can still switch the mode through debugfs. */
    public enum Certainty {
        CERTAIN,
        LIKELY,
        STATED,
        UNKNOWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Preemption unknown(String why) {
        return new Preemption(Optional.empty(), Certainty.UNKNOWN, why);
    }

    public static Preemption stated(PreemptionMode mode) {
        return new Preemption(Optional.of(mode), Certainty.STATED, "an administrator");
    }

    /** The {@code architecture} is spelt as Kubernetes does. */
    public static Preemption infer(KernelVersion version, String architecture, KernelEvidence evidence) {
        if (evidence.announces("PREEMPT_RT")
                || evidence.announces("PREEMPT RT")
                || evidence.config().contains("PREEMPT_RT")) {
            return certain(RT, "the kernel build");
        }
        boolean dynamic =
                evidence.announces("PREEMPT_DYNAMIC") || evidence.config().contains("PREEMPT_DYNAMIC");
        return dynamic ? switchable(version, architecture, evidence) : fixed(version, evidence);
    }

    /** A kernel that ignores {@code preempt=}. */
    private static Preemption fixed(KernelVersion version, KernelEvidence evidence) {
        Optional<PreemptionMode> configured = configured(evidence);
        if (configured.isPresent()) {
            return certain(configured.get(), "the kernel config");
        }
        if (!evidence.announces("PREEMPT")) {
            return likely(VOLUNTARY, "the kernel build, which is voluntary or none");
        }
        if (version.atLeast(FIRST_LAZY)) {
            return likely(version.atLeast(RESTRICTED) ? LAZY : FULL, "the kernel build, which is full or lazy");
        }
        if (version.atLeast(FIRST_DYNAMIC) && !version.atLeast(FIRST_TO_ANNOUNCE_DYNAMIC)) {
            return last(requested(evidence), List.of(NONE, VOLUNTARY, FULL))
                    .map(mode -> likely(mode, "the kernel command line"))
                    .orElse(likely(FULL, "the kernel build"));
        }
        return certain(FULL, "the kernel build");
    }

    private static Preemption switchable(KernelVersion version, String architecture, KernelEvidence evidence) {
        KernelVersion lazySince = HAS_LAZY.get(architecture);
        boolean hasLazy = evidence.config().isEmpty()
                ? lazySince != null && version.atLeast(lazySince)
                : evidence.config().contains("ARCH_HAS_PREEMPT_LAZY");
        boolean restricted = hasLazy && version.atLeast(RESTRICTED);
        List<PreemptionMode> accepted = restricted
                ? List.of(FULL, LAZY)
                : hasLazy ? List.of(NONE, VOLUNTARY, FULL, LAZY) : List.of(NONE, VOLUNTARY, FULL);

        // The kernel skips a value that it does not accept, so an earlier one stays in force.
        List<PreemptionMode> requested = requested(evidence);
        Optional<PreemptionMode> honoured = last(requested, accepted);
        Preemption upstream = honoured.map(mode -> certain(mode, "the kernel command line"))
                .or(() -> configured(evidence).map(mode -> certain(mode, "the kernel config")))
                .orElseGet(() -> usualDefault(version, restricted, evidence));

        Optional<PreemptionMode> asked = last(requested, List.of(NONE, VOLUNTARY, FULL, LAZY));
        if (asked.isEmpty() || asked.equals(honoured)) {
            return upstream;
        }
        // A vendor may have restored or backported the mode. That has been seen after 7.0, and not on 7.0 itself.
        if (restricted && !version.equals(RESTRICTED)) {
            return unknown("preempt=" + asked.get() + " is set, which only some vendors' " + version + " honours");
        }
        return upstream.mode()
                .map(mode -> likely(mode, upstream.source() + "; " + version + " ignores preempt=" + asked.get()))
                .orElse(upstream);
    }

    private static Preemption usualDefault(KernelVersion version, boolean restricted, KernelEvidence evidence) {
        if (evidence.banner().contains("lowlatency")) {
            return likely(FULL, "the default of low-latency kernels");
        }
        if (restricted) {
            return likely(LAZY, "the default since Linux " + RESTRICTED);
        }
        if (!version.atLeast(FIRST_LAZY)) {
            return likely(VOLUNTARY, "the usual default of server kernels before " + FIRST_LAZY);
        }
        if (version.atLeast(DEBIAN_LAZY) && evidence.announces("Debian")) {
            return likely(LAZY, "Debian's default since " + DEBIAN_LAZY);
        }
        return unknown("no preempt= parameter applies, and there is no /proc/config.gz");
    }

    private static Optional<PreemptionMode> configured(KernelEvidence evidence) {
        for (PreemptionMode mode : List.of(NONE, VOLUNTARY, LAZY)) {
            if (evidence.config().contains("PREEMPT_" + mode.name())) {
                return Optional.of(mode);
            }
        }
        return evidence.config().contains("PREEMPT") ? Optional.of(FULL) : Optional.empty();
    }

    /** The kernel compares exactly, so {@code preempt=Full} asks for nothing. */
    private static List<PreemptionMode> requested(KernelEvidence evidence) {
        return evidence.parameter("preempt").stream()
                .flatMap(value -> PreemptionMode.parse(value).filter(mode -> value.equals(mode.toString())).stream())
                .toList();
    }

    private static Optional<PreemptionMode> last(List<PreemptionMode> requested, List<PreemptionMode> among) {
        return requested.stream().filter(among::contains).reduce((earlier, later) -> later);
    }

    private static Preemption certain(PreemptionMode mode, String source) {
        return new Preemption(Optional.of(mode), Certainty.CERTAIN, source);
    }

    private static Preemption likely(PreemptionMode mode, String source) {
        return new Preemption(Optional.of(mode), Certainty.LIKELY, source);
    }
}
