package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.text.Excerpt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The verdict on one pool. docs/internals/benchmark.md gives the reasons for the thresholds.
 *
 * @param arms those that count, base pages first; empty if the pool was skipped, or has no base arm that counts
 */
public record Judgement(String pool, Verdict verdict, String explanation, List<ArmSummary> arms) {
    /** The smallest ratio of throughputs that is worth acting on. */
    public static final double GAP_THAT_MATTERS = 1.10;

    /** A collapse has at least this share of the base arm's active samples in {@code SpinDelay}, overall and in most rounds. */
    public static final double COLLAPSE_SPIN_SHARE = 0.20;

    private static final int COLLAPSE_SPIN_SAMPLES = 100;
    private static final int COLLAPSE_SPIN_FACTOR = 3;
    private static final Comparator<ArmSummary> BY_GAIN =
            Comparator.comparingDouble(arm -> gain(arm).value());

    public static Judgement of(PoolResult result) {
        if (result instanceof PoolResult.Skipped skipped) {
            return new Judgement(result.pool(), Verdict.Skipped, Excerpt.message(skipped.why()), List.of());
        }
        if (result instanceof PoolResult.Failed failed) {
            return new Judgement(result.pool(), Verdict.Failed, Excerpt.message(failed.cause()), List.of());
        }
        return measured(result.pool(), ((PoolResult.Measured) result).measurement());
    }

    /** The huge page arm with the largest gain. */
    public Optional<ArmSummary> best() {
        return arms.stream().filter(ArmSummary::huge).max(BY_GAIN);
    }

    private static Judgement measured(String pool, Measurement measurement) {
        Evidence evidence = Evidence.of(measurement);
        if (evidence.base().isEmpty()) {
            return new Judgement(pool, Verdict.Failed, Wording.sentence(evidence.voided()), List.of());
        }
        Arm base = evidence.base().get();
        List<ArmSummary> arms = new ArrayList<>(List.of(ArmSummary.of(base, Optional.empty())));
        for (Arm arm : evidence.huge()) {
            ConfidenceInterval gain = Statistics.pairedRatio(
                    Evidence.sharedRounds(arm, base),
                    Evidence.sharedRounds(base, arm),
                    evidence.huge().size());
            arms.add(ArmSummary.of(arm, Optional.of(gain)));
        }
        if (evidence.huge().isEmpty() && !evidence.voided().isEmpty()) {
            return new Judgement(pool, Verdict.Failed, Wording.sentence(evidence.voided()), List.copyOf(arms));
        }
        Finding finding = find(arms.get(0), spins(base, arms.get(0)), arms.subList(1, arms.size()));

        List<String> notes = new ArrayList<>(evidence.voided());
        if (Postgres.lacksFreelist(measurement.machine())) {
            notes.add(Postgres.NO_FREELIST);
        } else if (Postgres.lacksSpinDelay(measurement.machine())) {
            notes.add("PostgreSQL 15 and older do not report SpinDelay, so use 16 to 18 to detect a collapse");
        }
        String explanation = finding.sentence()
                + (notes.isEmpty() ? "" : " " + Wording.sentence(notes))
                + Disturbance.warning(measurement).map(text -> " " + text).orElse("");
        return new Judgement(pool, finding.verdict(), explanation, List.copyOf(arms));
    }

    private static Finding find(ArmSummary base, boolean spins, List<ArmSummary> huge) {
        if (huge.isEmpty()) {
            return new Finding(
                    Verdict.NoHugePages,
                    "Only " + base.pageSize() + " pages were measured"
                            + (spins ? ", with " + spinning(base) : "")
                            + "; give the pool's nodes free huge pages to learn what they gain.");
        }
        Optional<ArmSummary> faster = huge.stream()
                .filter(arm -> gain(arm).low() > 1 && gain(arm).value() >= GAP_THAT_MATTERS)
                .max(BY_GAIN);
        if (faster.isPresent()) {
            return penalty(base, spins, faster.get());
        }
        ArmSummary open = huge.stream()
                .max(Comparator.comparingDouble(arm -> gain(arm).high()))
                .orElseThrow();
        String gap = Wording.percent(GAP_THAT_MATTERS - 1);
        return gain(open).high() < GAP_THAT_MATTERS
                ? new Finding(Verdict.NoPenalty, comparison(base, open) + ", which rules out a gain of " + gap + ".")
                : new Finding(
                        Verdict.Inconclusive,
                        comparison(base, open) + ", too noisy to show or rule out a gain of " + gap
                                + "; run more or longer rounds.");
    }

    private static Finding penalty(ArmSummary base, boolean spins, ArmSummary huge) {
        if (spins && base.spinShare() >= COLLAPSE_SPIN_FACTOR * huge.spinShare()) {
            return new Finding(
                    Verdict.SpinlockCollapse,
                    comparison(base, huge) + ", which had " + spinning(base) + " against "
                            + Wording.percent(huge.spinShare()) + ": the published signature.");
        }
        return new Finding(Verdict.SmallPagePenalty, comparison(base, huge) + ".");
    }

    /** One sleeping lock holder can put every backend of a single sample in SpinDelay, so one round proves nothing. */
    private static boolean spins(Arm arm, ArmSummary summary) {
        long rounds = arm.runs().stream()
                .filter(run -> run.spinSamples() > 0
                        && (double) run.spinSamples() / (double) run.activeSamples() >= COLLAPSE_SPIN_SHARE)
                .count();
        return summary.spinShare() >= COLLAPSE_SPIN_SHARE
                && summary.spinSamples() >= COLLAPSE_SPIN_SAMPLES
                && 2 * rounds > arm.runs().size();
    }

    private static String spinning(ArmSummary arm) {
        return Wording.percent(arm.spinShare()) + " of active backends in SpinDelay";
    }

    private static String comparison(ArmSummary base, ArmSummary huge) {
        return huge.pageSize() + " pages gave " + gain(huge).asRatio() + " the throughput of " + base.pageSize()
                + " pages";
    }

    private static ConfidenceInterval gain(ArmSummary huge) {
        return huge.gain().orElseThrow();
    }

    private record Finding(Verdict verdict, String sentence) {}
}
