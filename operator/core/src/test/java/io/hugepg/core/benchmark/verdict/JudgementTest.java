package io.hugepg.core.benchmark.verdict;

import static io.hugepg.core.benchmark.verdict.Pool.steady;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JudgementTest {
    @ParameterizedTest
    @CsvSource({"0.7, NoPenalty", "1, NoPenalty", "1.09, NoPenalty", "1.11, SmallPagePenalty", "2, SmallPagePenalty"})
    void aPenaltyIsAGapOfTenPercent(double gain, Verdict verdict) {
        assertThat(new Pool("p")
                        .arm(steady(1000))
                        .arm(steady(1000 * gain))
                        .judge()
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void noiseIsNeverTakenForNoPenalty() {
        Judgement judgement = new Pool("p").arm(100, 130, 80).arm(130, 80, 100).judge();
        assertThat(judgement.verdict()).isEqualTo(Verdict.Inconclusive);
        assertThat(judgement.explanation()).contains("more or longer rounds");
    }

    @Test
    void noPenaltyMustHoldForEveryHugeArm() {
        Pool pool = new Pool("p").arm(100, 100, 100).arm(101, 101, 101).arm(130, 70, 100);
        assertThat(pool.judge().verdict()).isEqualTo(Verdict.Inconclusive);
    }

    @Test
    void intervalsMatchATableOfStudentsT() {
        // The logarithms are 1, 2 and 3, and t is 4.3027 for two degrees of freedom, or 6.2053 at half the error rate.
        double[] runs = {Math.exp(1), Math.exp(2), Math.exp(3)};
        ArmSummary arm =
                new Pool("p").arm(1, 1, 1).arm(runs).arm(runs).judge().arms().get(1);
        assertThat(Math.log(arm.tps().value())).isCloseTo(2, within(1e-9));
        assertThat(Math.log(arm.tps().high())).isCloseTo(2 + 4.3027 / Math.sqrt(3), within(1e-3));
        assertThat(Math.log(arm.gain().orElseThrow().low())).isCloseTo(2 - 6.2053 / Math.sqrt(3), within(1e-3));
    }

    @Test
    void pairsRunsByRoundSoThatDriftCancels() {
        Judgement judgement = new Pool("p")
                .arm(100, 200, 400, 800)
                .add(List.of(Pool.run(3, 1040, 0, 0), Pool.run(0, 130, 0, 0), Pool.run(2, 520, 0, 0)))
                .judge();
        assertThat(judgement.explanation())
                .isEqualTo("2Mi pages gave 1.30× (95% interval 1.30–1.30) the throughput of 4Ki pages.");
    }

    @Test
    void otherFiguresAreMedians() {
        ArmSummary arm = new Pool("p").arm(10, 900, 20, 30).judge().arms().get(0);
        assertThat(arm.latency().p99()).isEqualTo(25);
        assertThat(arm.warmUp()).containsExactly(12.5, 25.0);
    }

    @ParameterizedTest
    @CsvSource({
        "1000, 200, 0, 2, SpinlockCollapse",
        "1000, 199, 0, 2, SmallPagePenalty",
        "50, 15, 0, 2, SpinlockCollapse",
        "50, 14, 0, 2, SmallPagePenalty",
        "1000, 300, 99, 2, SpinlockCollapse",
        "1000, 300, 101, 2, SmallPagePenalty",
        "1000, 600, 0, 1, NoPenalty",
        "0, 0, 0, 2, SmallPagePenalty"
    })
    void aCollapseIsAPenaltyWithSpinningThatHugePagesCure(
            long active, long onBase, long onHuge, double gain, Verdict verdict) {
        Pool pool = new Pool("p").spinning(active, onBase, steady(1000)).spinning(active, onHuge, steady(1000 * gain));
        assertThat(pool.judge().verdict()).isEqualTo(verdict);
    }

    @Test
    void spinningIsToldEvenWithoutHugePages() {
        Judgement judgement = new Pool("p").spinning(1000, 550, steady(1000)).judge();
        assertThat(judgement.verdict()).isEqualTo(Verdict.NoHugePages);
        assertThat(judgement.explanation()).contains("55% of active backends in SpinDelay");
    }

    @Test
    void aVoidHugeArmIsLeftOutAndExplained() {
        Judgement judgement = new Pool("p")
                .arm(steady(100))
                .voided("the kernel showed 4Ki.")
                .arm(steady(200))
                .judge();
        assertThat(judgement.arms()).extracting(ArmSummary::pageSize).containsExactly(PageSize.KI_4, PageSize.GI_1);
        assertThat(judgement.explanation())
                .startsWith("1Gi pages")
                .endsWith(". The 2Mi arm is void (the kernel showed 4Ki).");
    }

    static Stream<Pool> withoutABase() {
        return Stream.of(
                new Pool("no arm"),
                new Pool("void").voided("wrong size").arm(steady(100)),
                new Pool("no run").arm(),
                new Pool("one run").arm(100),
                new Pool("zero").arm(100, 0),
                new Pool("negative").arm(100, -1),
                new Pool("NaN").arm(100, Double.NaN),
                new Pool("infinite").arm(100, Double.POSITIVE_INFINITY),
                new Pool("twice").add(List.of(Pool.run(0, 1, 0, 0), Pool.run(0, 1, 0, 0))));
    }

    @ParameterizedTest
    @MethodSource("withoutABase")
    void failsWithoutAUsableBaseArm(Pool pool) {
        assertThat(pool.judge().verdict()).isEqualTo(Verdict.Failed);
        assertThat(pool.judge().arms()).isEmpty();
    }

    @Test
    void wildRunsStillGiveFiniteBounds() {
        ConfidenceInterval tps =
                new Pool("p").arm(1e-300, 1e300).judge().arms().get(0).tps();
        assertThat(tps.high()).isFinite();
        assertThat(tps.inverse().high()).isFinite();
    }

    @ParameterizedTest
    @CsvSource({
        "15.4, 15 and older",
        "16.0, ''",
        "18.1 (Debian 19), ''",
        "19beta1, 19 and later",
        "20.1, 19 and later",
        "'', ''"
    })
    void saysWhatAVersionCannotShow(String version, String note) {
        Pool pool = new Pool("p").arm(steady(100)).arm(steady(200));
        pool.postgres = version;
        assertThat(pool.judge().explanation()).contains(note);
        assertThat(pool.judge().explanation().contains("PostgreSQL")).isEqualTo(!note.isEmpty());
    }

    @Test
    void keepsTheReasonOfAPoolThatDidNotRun() {
        assertThat(Judgement.of(new PoolResult.Skipped("p", "Busy.")))
                .isEqualTo(new Judgement("p", Verdict.Skipped, "Busy.", List.of()));
        assertThat(Judgement.of(new PoolResult.Failed("p", "Evicted.")))
                .isEqualTo(new Judgement("p", Verdict.Failed, "Evicted.", List.of()));
    }

    @ParameterizedTest
    @CsvSource({"3, SmallPagePenalty", "4, SpinlockCollapse"})
    void aCollapseSpinsInMostRounds(int rounds, Verdict verdict) {
        Pool pool = new Pool("p")
                .add(IntStream.range(0, 7)
                        .mapToObj(i -> Pool.run(i, 1000, 1000, i < rounds ? 900 : 10))
                        .toList())
                .arm(steady(2000));
        assertThat(pool.judge().verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "0.09, 4Ki pages.",
        "0.4, 'Other work disturbed 1 of 4 runs, taking up to 40% of the CPU; repeat it on a quiet node.'"
    })
    void oneDisturbedRunIsTold(double share, String ending) {
        Judgement judgement = new Pool("p")
                .add(List.of(Pool.run(0, 100, 0, 0), Pool.run(1, 100, 0, 0, share)))
                .arm(200, 200)
                .judge();
        assertThat(judgement.arms().get(0).otherCpuShare()).contains(share);
        assertThat(judgement.explanation()).endsWith(ending);
    }

    @Test
    void failsIfEveryPlannedHugeArmIsVoid() {
        Judgement judgement =
                new Pool("p").arm(steady(100)).voided("the kernel showed 4Ki.").judge();
        assertThat(judgement.verdict()).isEqualTo(Verdict.Failed);
        assertThat(judgement.explanation()).isEqualTo("The 2Mi arm is void (the kernel showed 4Ki).");
    }

    @Test
    void longCausesAreCut() {
        String text = "x".repeat(50_000);
        assertThat(List.of(
                        Judgement.of(new PoolResult.Failed("p", text)),
                        Judgement.of(new PoolResult.Skipped("p", text)),
                        new Pool("p").arm(steady(100)).voided(text).voided(text).judge()))
                .allSatisfy(judgement ->
                        assertThat(judgement.explanation()).contains("x…").hasSizeLessThan(801));
    }
}
