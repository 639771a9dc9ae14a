package io.hugepg.core.benchmark.verdict;

import static io.hugepg.core.benchmark.verdict.Pool.steady;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class KernelEffectTest {
    private final Pool none = new Pool("none").on("6.19.0", "none").arm(92_907, 103_976, 98_815);
    private final Pool lazy = new Pool("lazy").on("7.0.0", "lazy").arm(47_242, 53_369, 51_644);

    private static List<KernelEffect> between(Pool... pools) {
        return KernelEffect.between(Stream.of(pools).map(Pool::result).toList());
    }

    @Test
    void thePublishedRunsShowTheRegression() {
        assertThat(between(lazy, none))
                .isEqualTo(between(none, lazy))
                .singleElement()
                .satisfies(effect -> {
                    assertThat(effect.pool()).isEqualTo("lazy");
                    assertThat(effect.baseline()).isEqualTo("none");
                    assertThat(effect.preemptionRegression()).isTrue();
                    assertThat(effect.explanation())
                            .isEqualTo(
                                    "Linux 7.0.0 (lazy) gave 0.51× (95% interval 0.45–0.59) the throughput of 6.19.0 (none)"
                                            + " on base pages: the preemption regression.");
                });
    }

    @ParameterizedTest
    @CsvSource({
        "6.19, none, 7.0, lazy, true",
        "7.0.0, none, 7.0.0, lazy, true",
        "7.0.0-rc1-revert2, none, 7.0.0-rc1, lazy, true",
        "6.9, voluntary, 6.12, full, true",
        "6.19, lazy, 7.0, lazy, false",
        "6.1.0-9, none, 6.1.0-10, none, false",
        "7.0.0-rc7, lazy, 7.0.0, lazy, false",
        "7.0.0-rc7, lazy, 7.0.0-arch1, lazy, false",
        "6.19, none, 7.0, voluntary, false",
        "6.19, lazy, 7.0, none, false",
        "6.19, '', 7.0, lazy, false",
        "6.19, none, 7.0, unknown, false"
    })
    void onlyTurningPreemptionOnIsTheRegression(
            String old, String oldMode, String next, String nextMode, boolean named) {
        assertThat(between(lazy.on(next, nextMode), none.on(old, oldMode)))
                .singleElement()
                .satisfies(effect -> {
                    assertThat(effect.baseline()).isEqualTo("none");
                    assertThat(effect.preemptionRegression()).isEqualTo(named);
                    assertThat(effect.explanation().contains("regression")).isEqualTo(named);
                });
    }

    @ParameterizedTest
    @CsvSource({"100000, true", "85000, true", "51000, false", "20000, false"})
    void aLossThatHugePagesShareIsAnotherFault(double onHugePages, boolean named) {
        KernelEffect effect = between(none.arm(steady(100_000)), lazy.arm(steady(onHugePages)))
                .get(0);
        assertThat(effect.onHugePages().orElseThrow().value()).isCloseTo(onHugePages / 100_000, within(1e-6));
        assertThat(effect.preemptionRegression()).isEqualTo(named);
    }

    @Test
    void noiseAndSmallLossesAreNotTheRegression() {
        Pool old = new Pool("old").arm(steady(100));
        assertThat(between(old, new Pool("noisy").on("7.0", "lazy").arm(40, 120, 70))
                        .get(0)
                        .explanation())
                .contains("too noisy");
        assertThat(between(old, new Pool("small").on("7.0", "lazy").arm(steady(96)))
                        .get(0)
                        .explanation())
                .contains("nothing that matters");
    }

    @Test
    void anotherLikelyCauseWithholdsTheName() {
        none.thp = "always";
        assertThat(between(none, lazy).get(0).explanation()).contains("transparent huge pages");
        none.postgres = "19.0";
        lazy.postgres = "19.0";
        assertThat(between(none, lazy).get(0).explanation()).contains("PostgreSQL 19");
    }

    static Stream<Consumer<Pool>> obstacles() {
        return Stream.of(
                pool -> pool.instanceType = "m7i.24xlarge",
                pool -> pool.cpu = "Neoverse-V1",
                pool -> pool.cores = 64,
                pool -> pool.memoryGi = 192,
                pool -> pool.clients = 512,
                pool -> pool.postgres = "18.0",
                pool -> pool.on("", "lazy"),
                pool -> pool.on("6.19.0", "none"),
                pool -> pool.on("6.19.0", ""));
    }

    @ParameterizedTest
    @MethodSource("obstacles")
    void comparesOnlyLikePoolsWithDifferentKernels(Consumer<Pool> change) {
        change.accept(lazy);
        assertThat(between(none, lazy)).isEmpty();
    }

    @Test
    void aKernelThatKeepsALittleMoreMemoryIsStillCompared() {
        lazy.memoryGi = 380;
        assertThat(between(none, lazy)).hasSize(1);
    }

    @Test
    void differentHugePageSizesAreNotCompared() {
        assertThat(between(none.arm(steady(1)), lazy.voided("wrong").arm(steady(1)))
                        .get(0)
                        .onHugePages())
                .isEmpty();
    }

    @Test
    void eachPoolMeetsOnlyTheNextOlderKernel() {
        Pool[] pools = IntStream.range(0, 50)
                .mapToObj(i -> new Pool("" + i).on("6." + i, "none").arm(steady(100)))
                .toArray(Pool[]::new);
        assertThat(between(pools))
                .hasSize(49)
                .allMatch(effect -> Integer.parseInt(effect.baseline()) + 1 == Integer.parseInt(effect.pool()));
    }
}
