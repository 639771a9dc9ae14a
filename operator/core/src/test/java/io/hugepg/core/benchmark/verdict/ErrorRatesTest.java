package io.hugepg.core.benchmark.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Prints the rates in docs/reference/verdicts.md. */
class ErrorRatesTest {
    private static final int TRIALS = 10_000;
    private static final int QUICK_ROUNDS = 7;

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void identicalArmsGetAPenaltyAtMostOneTimeInTwenty(int hugeArms) {
        assertThat(rates(0.15, hugeArms, 1, 1).get(Verdict.SmallPagePenalty)).isBetween(0.001, 0.05);
    }

    @ParameterizedTest
    @CsvSource({"1, 1.5", "2, 1.5", "2, 1"})
    void aGapOfAHalfIsFoundNineTimesInTen(int hugeArms, double secondGain) {
        Map<Verdict, Double> rates = rates(0.15, hugeArms, 1.5, secondGain);
        assertThat(rates.get(Verdict.SmallPagePenalty)).isGreaterThanOrEqualTo(0.9);
        assertThat(rates).doesNotContainKey(Verdict.NoPenalty);
    }

    @Test
    void aGapThatJustMattersIsRarelyCleared() {
        assertThat(rates(0.15, 1, 1.1, 1).get(Verdict.NoPenalty)).isLessThan(0.035);
    }

    @Test
    void aQuietNodeEarnsNoPenalty() {
        assertThat(rates(0.03, 2, 1, 1).get(Verdict.NoPenalty)).isGreaterThan(0.9);
    }

    private static Map<Verdict, Double> rates(double noise, int hugeArms, double firstGain, double secondGain) {
        Random random = new Random(1);
        double[] gains = {1, firstGain, secondGain};
        Map<Verdict, Double> rates = new EnumMap<>(Verdict.class);
        for (int trial = 0; trial < TRIALS; trial++) {
            Pool pool = new Pool("p");
            for (int arm = 0; arm <= hugeArms; arm++) {
                double mean = 10_000 * gains[arm];
                pool.arm(IntStream.range(0, QUICK_ROUNDS)
                        .mapToDouble(round -> mean * (1 + noise * random.nextGaussian()))
                        .toArray());
            }
            rates.merge(pool.judge().verdict(), 1.0, Double::sum);
        }
        rates.replaceAll((verdict, count) -> count / TRIALS);
        System.out.println(
                "noise " + noise + ", gains " + firstGain + (hugeArms > 1 ? " and " + secondGain : "") + ": " + rates);
        return rates;
    }
}
