package io.hugepg.core.benchmark.method;

import static io.hugepg.core.benchmark.method.BenchmarkNodes.LAB;
import static io.hugepg.core.benchmark.method.BenchmarkNodes.node;
import static io.hugepg.core.benchmark.method.BenchmarkNodes.using;
import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MethodsTest {
    private static final Optional<Bytes> LARGE_VOLUME = Optional.of(Bytes.gibi(2048));

    @Test
    void quickHasAnArmForEachSizeOfTheLab() {
        Choice.Feasible choice = feasible(Profile.Quick, Overrides.NONE, LAB);
        assertThat(choice.method())
                .extracting(Method::workload, Method::sharedBuffers, Method::scale, Method::clients, Method::runs)
                .containsExactly("select-only", Bytes.gibi(1), 60, 22, 21);
        assertThat(choice.footprint().pages())
                .containsExactly(new HugePages(PageSize.MI_2, 580), new HugePages(PageSize.GI_1, 2));
        assertThat(choice.footprint().limits()).doesNotContainKey("cpu");
        assertThat(JobInput.variables(choice, LAB))
                .containsEntry("ARMS", "0:0 2048:1160 1048576:2048")
                .containsEntry("BALLAST_MB", "0");
    }

    @Test
    void quickShrinksToThePagesThatAreFree() {
        Method method = feasible(Profile.Quick, Overrides.NONE, using(LAB, "hugepages-2Mi", 1L << 30))
                .method();
        assertThat(method.sharedBuffers()).isEqualTo(Bytes.mebi(384));
        assertThat(method.scale()).isEqualTo(23);
        assertThat(method.hugePages()).hasSize(2);
    }

    @Test
    void aShortOrEmptyPoolGetsNoArm() {
        NodeView node = node(2, 8192, 1536, 0, Map.of(NodeLabels.pages(PageSize.MI_2), NodeLabels.SHORT));
        assertThat(feasible(Profile.Quick, Overrides.NONE, node).method().hugePages())
                .isEmpty();
    }

    @Test
    void standardScalesThePublishedShapeAndIgnoresATinyPool() {
        // A quarter of the node is 48Gi, but above 32Gi the buffers, page tables and cached data pass 140Gi.
        Method method = feasible(Profile.Standard, Overrides.NONE, node(48, 140 * 1024, 50 * 1024, 2048, Map.of()))
                .method();
        assertThat(method)
                .extracting(Method::workload, Method::sharedBuffers, Method::scale, Method::clients, Method::threads)
                .containsExactly("simple-update", Bytes.gibi(32), 2824, 512, 48);
    }

    @Test
    void publishedIsThePublishedLoadWithADurableServer() {
        Method method = feasible(Profile.Published, Overrides.NONE, node(96, 384 * 1024, 0, 0, Map.of()))
                .method();
        assertThat(method)
                .extracting(Method::sharedBuffers, Method::scale, Method::clients, Method::threads, Method::seconds)
                .containsExactly(Bytes.gibi(96), 8470, 1024, 96, 1200);
        assertThat(method.settings())
                .isEqualTo(Map.of("max_connections", "4096", "max_wal_size", "512GB", "wal_buffers", "64MB"));
    }

    @Test
    void aRefusalGivesEveryShortfallWithItsFix() {
        assertThat(Methods.choose(Profile.Published, Overrides.NONE, LAB, Optional.empty()))
                .isInstanceOfSatisfying(
                        Choice.Refused.class,
                        refused -> assertThat(refused.why())
                                .contains(
                                        "needs 96 cores and has 2 (94 short)",
                                        "of memory",
                                        "lower spec.sharedBuffers",
                                        "of disk and has 250.0Gi",
                                        "set spec.storage.size"));
    }

    @Test
    void aNodeWhoseCpuIsTakenIsRefused() {
        assertThat(Methods.choose(Profile.Quick, Overrides.NONE, using(LAB, "cpu", 1800), Optional.empty()))
                .isInstanceOfSatisfying(
                        Choice.Refused.class,
                        refused -> assertThat(refused.why()).contains("needs 250m of CPU", "has 100m"));
    }

    @Test
    void overridesWin() {
        Overrides overrides = Overrides.read("tpcb-like", "256MB", 9, 3, 8, 30, 2, problem -> {});
        assertThat(feasible(Profile.Quick, overrides, LAB).method())
                .extracting(
                        Method::workload,
                        Method::sharedBuffers,
                        Method::scale,
                        Method::clients,
                        Method::threads,
                        Method::seconds,
                        Method::rounds)
                .containsExactly("tpcb-like", Bytes.mebi(256), 9, 3, 3, 30, 2);
    }

    @Test
    void hugePageArmsHoldBallastWhenTheDataCannotBeCachedUnlessTheirPagesAreCharged() {
        Overrides overrides = Overrides.read(null, "1GB", 5000, null, null, null, null, problem -> {});
        NodeView charging = node(2, 20 * 1024, 1536, 2048, Map.of(NodeLabels.PAGES_IN_MEMORY_LIMIT, "true"));
        Choice.Feasible charged = feasible(Profile.Quick, overrides, charging);

        assertThat(JobInput.variables(feasible(Profile.Quick, overrides, LAB), LAB))
                .containsEntry("BALLAST_MB", "1024");
        assertThat(JobInput.variables(charged, charging)).containsEntry("BALLAST_MB", "0");
        assertThat(charged.footprint().limits().get("memory"))
                .isGreaterThan(charged.footprint().request("memory"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2GB", "2Gi", " 2 gb ", "2048MiB"})
    void buffersAreReadAsPeopleTypeThem(String text) {
        assertThat(Overrides.read(null, text, null, null, null, null, null, problem -> {})
                        .sharedBuffers())
                .contains(Bytes.gibi(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2G", "8", "lots", "-1", "1MB", "9TB", "1GB\nfsync=on"})
    void badBuffersAreAProblemOfTheBenchmarksOwnField(String text) {
        List<Problem> problems = new ArrayList<>();
        Overrides.read(null, text, null, null, null, null, null, problems::add);
        assertThat(problems).extracting(Problem::field).containsExactly("spec.sharedBuffers");
    }

    @Property(tries = 300, seed = "3")
    void aChoiceAsksOnlyForWhatIsFreeAndOutlastsItsRuns(
            @ForAll Profile profile,
            @ForAll @IntRange(min = 1, max = 192) int cores,
            @ForAll @IntRange(max = 800_000) int memory,
            @ForAll @IntRange(max = 100_000) int pages2Mi,
            @ForAll @IntRange(max = 200) int pages1Gi) {
        NodeView node = node(cores, memory, pages2Mi * 2L, pages1Gi * 1024L, Map.of());
        Choice choice = Methods.choose(profile, Overrides.NONE, node, Optional.empty());
        if (choice instanceof Choice.Feasible feasible) {
            Method method = feasible.method();
            feasible.footprint()
                    .requests()
                    .forEach((resource, amount) -> assertThat(amount).isBetween(1L, node.free(resource)));
            assertThat(feasible.footprint().request("memory"))
                    .isGreaterThan(method.sharedBuffers().value());
            assertThat(Methods.timeLimit(method).toSeconds()).isGreaterThan((long) method.runs() * method.seconds());
        } else {
            assertThat(((Choice.Refused) choice).why()).contains(" short): ");
        }
    }

    private static Choice.Feasible feasible(Profile profile, Overrides overrides, NodeView node) {
        Choice choice = Methods.choose(profile, overrides, node, LARGE_VOLUME);
        assertThat(choice).isInstanceOf(Choice.Feasible.class);
        return (Choice.Feasible) choice;
    }

    @ParameterizedTest
    @CsvSource({"529, 21.2Gi (0.6Gi", "1, 21.7Gi (0.1Gi", "22000, 0.2Gi (21.6Gi"})
    void aShortfallAddsUpInOneUnit(int shortMi, String figures) {
        Overrides overrides = Overrides.read(null, null, 1000, null, null, null, null, problem -> {});
        assertThat(Methods.choose(Profile.Quick, overrides, LAB, Optional.of(Bytes.mebi(22_274 - shortMi))))
                .isInstanceOfSatisfying(
                        Choice.Refused.class,
                        refused -> assertThat(refused.why())
                                .contains("needs 21.8Gi of disk and has " + figures + " short)"));
    }
}
