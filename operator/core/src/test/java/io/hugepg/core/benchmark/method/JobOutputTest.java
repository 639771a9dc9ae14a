package io.hugepg.core.benchmark.method;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.benchmark.Run;
import io.hugepg.core.benchmark.verdict.Judgement;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.NodeView;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixtures are the logs of real Jobs on the lab's node3. */
class JobOutputTest {
    private static final NodeView NODE = BenchmarkNodes.node(
            2,
            20 * 1024,
            1536,
            2048,
            Map.of(NodeLabels.PREEMPTION, "lazy", "node.kubernetes.io/instance-type", "m7i.large"));
    private static final Method METHOD =
            method(Overrides.read("tpcb-like", "128MB", 5, null, null, 2, 2, problem -> {}));
    private static final String LOG = fixture("two-rounds.txt");

    @Test
    void readsTheMachineAndEveryFigureOfARun() {
        Measurement measurement = complete(METHOD, LOG);
        assertThat(measurement.machine())
                .isEqualTo(new Machine(
                        "node3",
                        "m7i.large",
                        "7.3.0-fc-v793",
                        "lazy",
                        "never",
                        "Intel(R) Xeon(R) Processor @ 2.60GHz",
                        2,
                        Bytes.kibi(24681184),
                        "17.12"));
        assertThat(measurement.arms().get(0).runs().get(0))
                .isEqualTo(new Run(
                        0,
                        4123.137011,
                        List.of(3771.8, 4428.6),
                        new Run.Latency(4.534, 11.249, 15.095),
                        57363.0 / 8230,
                        Bytes.kibi(6276),
                        2.29,
                        0.94,
                        89,
                        1,
                        null));
    }

    @Test
    void readsAWholeQuickBenchmark() {
        List<Arm> arms = complete(method(Overrides.NONE), fixture("quick.txt")).arms();
        assertThat(arms).extracting(Arm::pageSize).containsExactly(PageSize.KI_4, PageSize.MI_2, PageSize.GI_1);
        assertThat(arms).allSatisfy(arm -> {
            assertThat(arm.voided()).isNull();
            assertThat(arm.runs()).extracting(Run::round).containsExactly(0, 1, 2, 3, 4, 5, 6);
        });
    }

    @Test
    void anArmThatDoesNotFitOrStartIsVoidedAndTheOthersCount() {
        List<Arm> arms = complete(METHOD, fixture("voided.txt")).arms();
        assertThat(arms.get(0).voided()).isNull();
        assertThat(arms.get(1).voided()).contains("Postgres needs 72 × 2Mi");
        assertThat(arms.get(2).voided())
                .contains("did not start on 1Gi pages", "could not map anonymous shared memory");
    }

    @Test
    void oneRunOnAnotherPageSizeVoidsItsArm() {
        List<Arm> arms = complete(
                        METHOD,
                        LOG.replace("map 1 1048576 KernelPageSize:  1048576", "map 1 1048576 KernelPageSize: 2048"))
                .arms();
        assertThat(arms)
                .extracting(Arm::voided)
                .containsExactly(
                        null,
                        null,
                        "In round 2 the kernel showed the buffers on 2Mi huge pages, instead of 1Gi huge pages.");
    }

    @Test
    void aRunWithoutTheKernelsWordVoidsItsArm() {
        assertThat(complete(METHOD, LOG.replaceAll("map 0 0 .*\n", ""))
                        .arms()
                        .get(0)
                        .voided())
                .contains("no mapping");
    }

    @Test
    void aCpuLimitLowersTheCores() {
        assertThat(complete(METHOD, LOG.replace("quota -1", "quota 50000"))
                        .machine()
                        .cores())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tps=4123.137011   | tps=4123,137011       | not a plain number
            tps=4123.137011   | tps=NaN               | not a plain number
            tps=4123.137011   | tps=Infinity          | not a plain number
            tps=4123.137011   | tps=1e999             | not a plain number
            tps=4123.137011   | tps=٤١٢٣              | not a plain number
            tps=4123.137011   | tps=0                 | cannot be right
            tps=4123.137011   | tps=99999999999       | cannot be right
            tps=4123.137011   | tps=4123.1 tps=1      | tps twice
            transactions=8230 | transactions=0        | cannot be right
            transactions=8230 | transactions=8.230    | not a whole number
            faults=57363      | faults=-5             | not a plain number
            user=229          | user=99999999         | cannot be right
            p95=11249         | p95=1                 | cannot be right
            spinning=1        | spinning=90           | cannot be right
            3771.8,4428.6     | 3771,8,4428,6         | not a plain number
            3771.8,4428.6     | 3771.8                | not 2 steps long
            p50=4534          | p5=4534               | lacks p50
            run 1 0           | run 0 0               | repeats round 1 on base pages
            run 1 0           | run 2 0               | cannot be right
            run 1 0           | run 1 64              | not asked for
            run 1 2048        | ran 1 2048            | 1 of 2 runs on 2Mi pages
            page 4096         | page 5000             | cannot be right
            done 1            | unfit 0 100           | gives up on base pages
            """)
    void spoiltOutputIsBroken(String real, String spoilt, String cause) {
        assertThat(broken(LOG.replace(real, spoilt))).contains(cause);
    }

    @Test
    void outputCutAnywhereIsBroken() {
        for (int length = 0; length < LOG.strip().length(); length++) {
            assertThat(broken(LOG.substring(0, length))).containsAnyOf("printed nothing", "stops after");
        }
    }

    @Test
    void hugeOutputIsBrokenEvenIfItEndsWell() {
        assertThat(broken("é\n".repeat(JobOutput.MOST_BYTES / 3) + LOG)).contains("more than 1Mi");
    }

    @Test
    void theScriptsErrorIsTheCauseAsOneShortCleanLine() {
        assertThat(broken("done 1\nerror pgbench failed: \u001b[31m<b>disk\u202e full " + "x".repeat(5000)))
                .startsWith("pgbench failed: [31m<b>disk full x")
                .hasSizeLessThan(610);
    }

    @Test
    void progressIsReadFromTheLastLinesAlone() {
        List<String> lines = LOG.lines().toList();
        assertThat(JobOutput.runsDone(String.join("\n", lines.subList(lines.size() - 7, lines.size() - 3))))
                .isEqualTo(5);
        assertThat(JobOutput.runsDone("done 99999999999999999999\nfact cores 2"))
                .isZero();
    }

    @Property(tries = 500, seed = "3")
    void anyDamageGivesAShortCauseOrFiniteFigures(
            @ForAll @IntRange(max = 1900) int at,
            @ForAll @IntRange(max = 20) int lost,
            @ForAll @StringLength(max = 8) String put) {
        JobOutput.Reading reading = JobOutput.read(METHOD, NODE, LOG.substring(0, at) + put + LOG.substring(at + lost));
        if (reading instanceof JobOutput.Complete complete) {
            assertThat(complete.measurement().arms())
                    .flatExtracting(Arm::runs)
                    .hasSize(6)
                    .allSatisfy(run -> {
                        assertThat(run.tps()).isPositive().isFinite();
                        assertThat(run.faultsPerTransaction()).isFinite();
                    });
        } else {
            assertThat(((JobOutput.Broken) reading).cause())
                    .hasSizeLessThan(300)
                    .doesNotContainPattern("\\p{C}");
        }
    }

    private static Measurement complete(Method method, String log) {
        JobOutput.Reading reading = JobOutput.read(method, NODE, log);
        assertThat(reading).isInstanceOf(JobOutput.Complete.class);
        return ((JobOutput.Complete) reading).measurement();
    }

    private static String broken(String log) {
        JobOutput.Reading reading = JobOutput.read(METHOD, NODE, log);
        assertThat(reading).isInstanceOf(JobOutput.Broken.class);
        return ((JobOutput.Broken) reading).cause();
    }

    private static Method method(Overrides overrides) {
        return ((Choice.Feasible) Methods.choose(Profile.Quick, overrides, NODE, Optional.empty())).method();
    }

    private static String fixture(String name) {
        try (InputStream in = JobOutputTest.class.getResourceAsStream("/benchmark/" + name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "busy=380 stolen=20 idle=0 own=3000000, 0.25",
        "busy=300 stolen=0 idle=100 own=3050000, 0",
        "busy=0 stolen=0 idle=0 own=3000000,",
        "'',"
    })
    void othersTookWhatWasStolenAndWhatThePodDidNotUse(String times, Double share) {
        Measurement measurement = complete(METHOD, LOG.replace(" active=89", " " + times + " active=89"));
        assertThat(measurement.arms().get(0).runs().get(0).otherCpuShare()).isEqualTo(share);
    }

    @Test
    void aHealthyRunIsFarFromACollapse() {
        Judgement judgement =
                Judgement.of(new PoolResult.Measured("p", complete(method(Overrides.NONE), fixture("quick.txt"))));
        assertThat(judgement.arms().get(0).spinShare()).isBetween(0.07, Judgement.COLLAPSE_SPIN_SHARE / 2);
    }
}
