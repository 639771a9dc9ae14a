package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.status.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The {@code Passed} condition of a finished benchmark. A threshold is met only if the whole interval meets it, so
 * noise never opens the gate.
 */
public record Gate(boolean passed, Reason reason, String message) {
    private static final String KERNEL = "threshold.minKernelRatio";
    private static final String BASE_PAGES = "threshold.minBasePageRatio";

    public static Gate judge(List<PoolResult> results, OptionalDouble minKernelRatio, OptionalDouble minBasePageRatio) {
        List<Judgement> judgements = results.stream().map(Judgement::of).toList();
        List<Judgement> failed = with(Verdict.Failed, judgements);
        if (!failed.isEmpty()) {
            Judgement first = failed.get(0);
            String others =
                    failed.size() == 1 ? "" : " " + Wording.count(failed.size() - 1, "other pool") + " failed too.";
            return new Gate(
                    false, Reason.PoolFailed, "Pool " + first.pool() + " failed. " + first.explanation() + others);
        }
        List<Judgement> skipped = with(Verdict.Skipped, judgements);
        if (skipped.size() == judgements.size()) {
            String why = skipped.isEmpty()
                    ? "None was found; check which nodes the benchmark selects."
                    : "Pool " + skipped.get(0).pool() + " was skipped. "
                            + skipped.get(0).explanation();
            return new Gate(false, Reason.NothingMeasured, "No pool was measured. " + why);
        }

        List<Gate> checks = new ArrayList<>();
        minKernelRatio.ifPresent(min -> checks.add(kernels(results, min)));
        minBasePageRatio.ifPresent(min -> checks.add(basePages(judgements, min)));
        // A proven shortfall comes before a doubt, which invites a rerun.
        Optional<Gate> refusal = checks.stream()
                .filter(check -> !check.passed())
                .min(Comparator.comparing(check -> check.reason() != Reason.KernelBelowThreshold
                        && check.reason() != Reason.BasePagesBelowThreshold));
        if (refusal.isPresent()) {
            return refusal.get();
        }
        int pools = (int) judgements.stream()
                .map(Judgement::pool)
                .map(PoolResult::withoutScript)
                .distinct()
                .count();
        StringBuilder message = new StringBuilder("Measured " + Wording.count(pools - skipped.size(), "pool")
                + (skipped.isEmpty() ? "" : " and skipped " + skipped.size())
                + (checks.isEmpty() ? "; no threshold is set." : "."));
        checks.forEach(check -> message.append(' ').append(check.message()));
        return new Gate(true, checks.isEmpty() ? Reason.Measured : Reason.ThresholdMet, message.toString());
    }

    private static Gate kernels(List<PoolResult> results, double min) {
        List<KernelEffect> effects = KernelEffect.between(results);
        List<Ratio> ratios = new ArrayList<>();
        for (KernelEffect effect : effects) {
            String pool = "Pool " + effect.pool();
            String baseline = "pool " + effect.baseline();
            ratios.add(new Ratio(pool, effect.onBasePages(), baseline + " on base pages"));
            effect.onHugePages().ifPresent(huge -> ratios.add(new Ratio(pool, huge, baseline + " on huge pages")));
        }
        Optional<String> missing = Uncompared.why(results, effects);
        if (missing.isPresent()
                && ratios.stream().noneMatch(ratio -> ratio.estimate().high() < min)) {
            return new Gate(false, Reason.NothingToCompare, KERNEL + " lacks a comparison. " + missing.get());
        }
        return hold(ratios, KERNEL, min, Reason.KernelBelowThreshold);
    }

    private static Gate basePages(List<Judgement> judgements, double min) {
        List<Ratio> ratios = judgements.stream()
                .flatMap(judgement -> judgement.best().stream()
                        .map(best -> new Ratio(
                                "Base pages in pool " + judgement.pool(),
                                best.gain().orElseThrow().inverse(),
                                best.pageSize() + " pages")))
                .toList();
        if (ratios.isEmpty()) {
            return new Gate(
                    false,
                    Reason.NothingToCompare,
                    BASE_PAGES + " needs a pool that was measured on huge pages, and there is none. Give a pool"
                            + " free huge pages, or remove the threshold.");
        }
        return hold(ratios, BASE_PAGES, min, Reason.BasePagesBelowThreshold);
    }

    private static Gate hold(List<Ratio> ratios, String field, double min, Reason reasonIfBelow) {
        String threshold = field + " " + Wording.plain(min);
        Optional<Ratio> below = ratios.stream()
                .filter(ratio -> ratio.estimate().high() < min)
                .min(Comparator.comparingDouble(ratio -> ratio.estimate().value()));
        if (below.isPresent()) {
            return new Gate(false, reasonIfBelow, below.get() + ", below " + threshold + ".");
        }
        Ratio closest = ratios.stream()
                .min(Comparator.comparingDouble(ratio -> ratio.estimate().low()))
                .orElseThrow();
        return closest.estimate().low() >= min
                ? new Gate(
                        true,
                        Reason.ThresholdMet,
                        threshold + " holds in " + Wording.count(ratios.size(), "comparison") + ".")
                : new Gate(
                        false,
                        Reason.TooNoisy,
                        closest + ", too noisy to hold against " + threshold + ". Run more or longer rounds.");
    }

    private static List<Judgement> with(Verdict verdict, List<Judgement> judgements) {
        return judgements.stream()
                .filter(judgement -> judgement.verdict() == verdict)
                .toList();
    }

    private record Ratio(String subject, ConfidenceInterval estimate, String baseline) {
        @Override
        public String toString() {
            return subject + " gave " + estimate.asRatio() + " the throughput of " + baseline;
        }
    }
}
