package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.kernel.TransparentHugePages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A pool's throughput over that of a like pool with an older kernel.
 *
 * @param onHugePages on the smallest huge page size that counts in both
 */
public record KernelEffect(
        String pool,
        String baseline,
        ConfidenceInterval onBasePages,
        Optional<ConfidenceInterval> onHugePages,
        boolean preemptionRegression,
        String explanation) {

    /** Compares each pool with the like pool that has the next older kernel, so there are fewer effects than pools. */
    public static List<KernelEffect> between(List<PoolResult> results) {
        List<Side> sides = new ArrayList<>();
        for (PoolResult result : results) {
            if (result instanceof PoolResult.Measured measured) {
                Measurement measurement = measured.measurement();
                Evidence evidence = Evidence.of(measurement);
                Kernel kernel = Kernel.of(measurement.machine());
                if (evidence.base().isPresent() && !kernel.release().isEmpty()) {
                    sides.add(new Side(
                            result.pool(), kernel, measurement, evidence.base().get(), evidence.huge()));
                }
            }
        }
        sides.sort(Comparator.comparing(Side::kernel, Kernel.OLDEST_FIRST).thenComparing(Side::pool));
        List<KernelEffect> effects = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            Side side = sides.get(i);
            sides.subList(0, i).stream()
                    .filter(older -> older.kernel().differsFrom(side.kernel())
                            && Likeness.differences(older.measurement(), side.measurement())
                                    .isEmpty())
                    // Of the pools on that kernel, the one that gives the most to compare.
                    .max(Comparator.comparing(Side::kernel, Kernel.OLDEST_FIRST)
                            .thenComparing(older -> onHugePages(side, older).isPresent()))
                    .ifPresent(older -> effects.add(compare(side, older)));
        }
        return List.copyOf(effects);
    }

    private static KernelEffect compare(Side side, Side older) {
        ConfidenceInterval base =
                Statistics.independentRatio(side.base().runs(), older.base().runs());
        Optional<ConfidenceInterval> huge = onHugePages(side, older);
        Optional<String> objection = objection(side, older, base, huge);
        String explanation = "Linux " + side.kernel() + " gave " + base.asRatio() + " the throughput of "
                + older.kernel() + " on base pages"
                + huge.map(effect -> " and " + effect.asRatio() + " on huge pages")
                        .orElse("")
                + objection.map(why -> "; " + why).orElse(": the preemption regression") + "."
                + Disturbance.warning(side.measurement(), older.measurement())
                        .map(text -> " " + text)
                        .orElse("");
        return new KernelEffect(side.pool(), older.pool(), base, huge, objection.isEmpty(), explanation);
    }

    private static Optional<ConfidenceInterval> onHugePages(Side side, Side older) {
        return side.huge().stream()
                .flatMap(arm -> older.huge().stream()
                        .filter(other -> other.pageSize().equals(arm.pageSize()))
                        .map(other -> Statistics.independentRatio(arm.runs(), other.runs())))
                .findFirst();
    }

    /** Why this is not to be called the preemption regression. */
    private static Optional<String> objection(
            Side side, Side older, ConfidenceInterval base, Optional<ConfidenceInterval> huge) {
        if (!loss(base)) {
            return Optional.of(
                    base.inverse().high() < Judgement.GAP_THAT_MATTERS
                            ? "base pages lose nothing that matters"
                            : "that is too noisy to show or rule out a loss on base pages");
        }
        if (side.kernel().mode().isEmpty() || older.kernel().mode().isEmpty()) {
            return Optional.of("a preemption mode is unknown, so the cause is too");
        }
        if (!side.kernel().preempts() || older.kernel().preempts()) {
            return Optional.of("the newer kernel did not turn preemption on, so the cause lies elsewhere");
        }
        if (Postgres.lacksFreelist(side.machine())) {
            return Optional.of("PostgreSQL 19 and later lack the contended spinlock, so the cause lies elsewhere");
        }
        if (transparentHugePages(side.machine()) != transparentHugePages(older.machine())) {
            return Optional.of("only one has transparent huge pages for shared memory, which may be the cause");
        }
        if (huge.filter(effect -> loss(effect) && effect.low() <= base.high()).isPresent()) {
            return Optional.of("huge pages lose about as much or more, so the cause lies elsewhere");
        }
        return Optional.empty();
    }

    private static boolean loss(ConfidenceInterval effect) {
        return effect.high() < 1 && effect.inverse().value() >= Judgement.GAP_THAT_MATTERS;
    }

    private static boolean transparentHugePages(Machine machine) {
        return TransparentHugePages.coversSharedMemory(machine.sharedMemoryThp());
    }

    private record Side(String pool, Kernel kernel, Measurement measurement, Arm base, List<Arm> huge) {
        Machine machine() {
            return measurement.machine();
        }
    }
}
