package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.verdict.ConfidenceInterval;
import io.hugepg.core.benchmark.verdict.Gate;
import io.hugepg.core.benchmark.verdict.Judgement;
import io.hugepg.core.benchmark.verdict.KernelEffect;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import io.hugepg.core.text.Excerpt;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a benchmark has come to so far: a line for each pool, and its conditions. */
public record BenchmarkProgress(
        List<Line> lines, List<PoolResult> results, List<KernelEffect> effects, int poolsDone, int pools) {
    public static final String PASSED = "Passed";
    private static final int MOST_SUMMARISED = 6;

    /**
     * One pool, or one script of a pool that has finished.
     *
     * @param brief a few words, for a table's cell
     */
    public record Line(
            String pool,
            String phase,
            String brief,
            String message,
            Optional<Integer> percentDone,
            Optional<Judgement> judgement,
            Optional<Machine> machine) {}

    public static BenchmarkProgress of(Roster roster, List<Stage> stages, List<JobState> jobs) {
        List<Line> lines = IntStream.range(0, stages.size())
                .boxed()
                .flatMap(i -> stages.get(i) instanceof Stage.Finished finished
                        ? finished.results().stream().map(BenchmarkProgress::line)
                        : Stream.of(line(roster.pools().get(i).name(), stages.get(i), jobs.get(i))))
                .toList();
        List<PoolResult> results = stages.stream()
                .flatMap(stage ->
                        stage instanceof Stage.Finished finished ? finished.results().stream() : Stream.empty())
                .toList();
        return new BenchmarkProgress(
                lines,
                results,
                KernelEffect.between(results),
                (int) stages.stream().filter(Stage.Finished.class::isInstance).count(),
                stages.size());
    }

    /** The conditions of a benchmark that cannot start. No edit can mend it, so it is over and nobody need wait. */
    public static List<StatusCondition> refused(List<Problem> problems) {
        Progress.Stalled invalid = Progress.Stalled.by(problems);
        String message = Excerpt.message(invalid.message())
                + " A benchmark's spec cannot change, so delete it and create it again.";
        return List.of(
                new StatusCondition(StatusCondition.READY, Truth.True, invalid.reason(), message),
                new StatusCondition(StatusCondition.RECONCILING, Truth.False, Reason.Idle, ""),
                new StatusCondition(PASSED, Truth.False, invalid.reason(), message));
    }

    /** The conditions of a benchmark that is not over. */
    public static List<StatusCondition> unfinished(Reason reason, String text) {
        String message = Excerpt.message(text);
        return List.of(
                new StatusCondition(StatusCondition.READY, Truth.False, reason, message),
                new StatusCondition(StatusCondition.RECONCILING, Truth.True, reason, message),
                new StatusCondition(PASSED, Truth.Unknown, reason, message));
    }

    public boolean finished() {
        return poolsDone == pools;
    }

    public String progress() {
        return poolsDone + "/" + pools;
    }

    public String summary() {
        String shown = lines.stream()
                .limit(MOST_SUMMARISED)
                .map(line -> line.pool() + ": " + line.brief())
                .collect(Collectors.joining(", "));
        return lines.size() > MOST_SUMMARISED ? shown + ", and " + (lines.size() - MOST_SUMMARISED) + " more" : shown;
    }

    public List<StatusCondition> findings(OptionalDouble minKernelRatio, OptionalDouble minBasePageRatio) {
        if (!finished()) {
            return unfinished(Reason.Running, poolsDone + " of " + pools + " pools are done.");
        }
        var gate = Gate.judge(results, minKernelRatio, minBasePageRatio);
        return List.of(
                new StatusCondition(StatusCondition.READY, Truth.True, Reason.Finished, "Every pool has a verdict."),
                new StatusCondition(StatusCondition.RECONCILING, Truth.False, Reason.Idle, ""),
                new StatusCondition(PASSED, Truth.of(gate.passed()), gate.reason(), gate.message()));
    }

    private static Line line(PoolResult result) {
        Judgement judgement = Judgement.of(result);
        String gain = judgement.arms().stream()
                .flatMap(arm -> arm.gain().stream())
                .map(ConfidenceInterval::value)
                .max(Comparator.naturalOrder())
                .map(best -> String.format(Locale.ROOT, " (%.2f×)", best))
                .orElse("");
        Optional<Machine> machine = result instanceof PoolResult.Measured measured
                ? Optional.of(measured.measurement().machine())
                : Optional.empty();
        return new Line(
                result.pool(),
                "Finished",
                judgement.verdict() + gain,
                judgement.explanation(),
                Optional.empty(),
                Optional.of(judgement),
                machine);
    }

    private static Line line(String pool, Stage stage, JobState job) {
        if (stage instanceof Stage.Started started) {
            int done = job instanceof JobState.Active active ? active.runsDone() : 0;
            int total = started.choice().method().runs();
            String runs = done + "/" + total + " runs";
            String message = job instanceof JobState.Stuck || job instanceof JobState.Starting
                    ? "Its pod has not started."
                    : runs + " are done, on " + started.node().name() + ".";
            return new Line(
                    pool,
                    "Running",
                    runs,
                    message,
                    Optional.of(Math.min(100, 100 * done / total)),
                    Optional.empty(),
                    Optional.empty());
        }
        return new Line(
                pool,
                "Waiting",
                "waiting",
                "It waits for its turn, for a HugePagePool to grow, or for another benchmark to leave its nodes.",
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }
}
