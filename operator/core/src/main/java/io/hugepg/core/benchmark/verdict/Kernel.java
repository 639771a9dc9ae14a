package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.kernel.PreemptionMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;

/** A release and its preemption mode. One release booted in two modes is two kernels. */
record Kernel(String release, Optional<PreemptionMode> mode) {
    private static final Pattern CANDIDATE = Pattern.compile("rc\\d");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** Within one upstream version, the kernel that does not preempt is the baseline, as in the published runs. */
    static final Comparator<Kernel> OLDEST_FIRST = Comparator.<Kernel, long[]>comparing(
                    kernel -> numbers(kernel.release().split("[^\\d.]", 2)[0]), Arrays::compare)
            .thenComparing(Kernel::preempts)
            .thenComparing(kernel -> !CANDIDATE.matcher(kernel.release()).find())
            .thenComparing(kernel -> numbers(kernel.release()), Arrays::compare)
            .thenComparing(Kernel::toString);

    static Kernel of(Machine machine) {
        return new Kernel(machine.kernel().strip(), PreemptionMode.parse(machine.preemption()));
    }

    /** Whether it is known to take the CPU from a task in the middle of a page fault. */
    boolean preempts() {
        return mode.filter(known -> known != PreemptionMode.NONE && known != PreemptionMode.VOLUNTARY)
                .isPresent();
    }

    /** A mode that is not known is no difference. */
    boolean differsFrom(Kernel other) {
        return !release.equals(other.release)
                || (mode.isPresent() && other.mode.isPresent() && !mode.equals(other.mode));
    }

    private static long[] numbers(String text) {
        return NUMBER.matcher(text)
                .results()
                .mapToLong(match -> Long.parseLong(match.group()))
                .toArray();
    }

    @Override
    public String toString() {
        return release + mode.map(known -> " (" + known + ")").orElse("");
    }
}
