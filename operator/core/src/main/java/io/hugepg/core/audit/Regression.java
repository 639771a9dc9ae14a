package io.hugepg.core.audit;

import io.hugepg.core.kernel.Exposure;
import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.kernel.PreemptionMode;
import io.hugepg.core.memory.Bytes;
import java.util.Optional;

/** {@link Exposure}, in words that hold for any product. */
record Regression(Exposure exposure, boolean needsChange) {

    /** A small database needs no change for it, unless the question is whether a kernel is safe. */
    static Regression judge(Subject subject, boolean huge, Bytes buffers, Optional<KernelVersion> target) {
        AuditedNode host = subject.host();
        Optional<PreemptionMode> mode = target.isPresent() ? host.preemptionOn(target.get()) : host.preemption();
        int cores = subject.cores();
        Exposure exposure =
                Exposure.judge(mode, host.sharedMemoryThp(), huge, subject.majorOrAssumed(), buffers, cores);
        String when = target.map(version -> "On Linux " + version + ": ").orElse("");
        if (exposure instanceof Exposure.Safe) {
            return new Regression(new Exposure.Safe(when + exposure.explanation()), false);
        }
        boolean large = !Exposure.LARGE_BUFFERS.exceeds(buffers) && (cores == 0 || cores >= Exposure.MANY_CORES);
        String text = when + "Shared memory is on base pages under "
                + mode.map(known -> known + " preemption").orElse("an unknown preemption mode")
                + (host.sharedMemoryThp().isEmpty() ? ", unless the node gives it transparent huge pages" : "")
                + ". With " + buffers + " of shared_buffers" + (cores == 0 ? "" : " and " + cores + " CPU")
                + (large
                        ? ", throughput can halve while the buffers are cold and clients far outnumber cores."
                        : " the risk is low: the slowdown needs both a very large buffer pool and many cores.");
        return new Regression(
                exposure instanceof Exposure.Exposed ? new Exposure.Exposed(text) : new Exposure.Unknown(text),
                large || target.isPresent());
    }
}
