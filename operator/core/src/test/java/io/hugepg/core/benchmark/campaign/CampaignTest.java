package io.hugepg.core.benchmark.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.benchmark.method.Choice;
import io.hugepg.core.benchmark.method.Overrides;
import io.hugepg.core.benchmark.method.OwnScripts;
import io.hugepg.core.benchmark.verdict.Judgement;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.placement.SiteBuilder;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.StatusCondition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CampaignTest {
    private static final Duration LONG = Duration.ofDays(30);

    private SiteBuilder nodes = SiteBuilder.site("ns")
            .node("a1")
            .pool("a")
            .pages(PageSize.MI_2, 768)
            .node("b1")
            .pool("b");
    private final Map<String, String> kernels = new HashMap<>();
    private Profile profile = Profile.Quick;
    private List<String> pools = List.of();
    private Optional<String> poolLabel = Optional.empty();
    private boolean allowDatabaseNodes;
    private int parallelism = 1;
    private final List<PageWant> wants = new ArrayList<>();

    @Test
    void aBenchmarkWaitsForAPoolToGrowAndThenUsesExactlyThosePages() {
        String label = NodeLabels.mostPages(PageSize.MI_2);
        nodes = SiteBuilder.site("ns").node("a1").pool("a").label(label, "50000");
        assertThat(begin()).containsExactly(new Stage.Waiting());
        HugePages wanted = wants.get(0).pages();

        nodes.pages(PageSize.MI_2, wanted.count()).memory(Bytes.gibi(256).minus(wanted.total()));

        assertThat(begin())
                .singleElement()
                .isInstanceOfSatisfying(
                        Stage.Started.class,
                        started -> assertThat(started.choice().method().hugePages())
                                .containsExactly(wanted));
        assertThat(wants).hasSize(1);
    }

    @Test
    void aPoolWithTwoKernelsIsSplit() {
        nodes.node("a2").pool("a");
        kernels.put("a2", "7.0.1");
        assertThat(roster().pools()).extracting(Roster.Pool::name).containsExactly("a@6.12.1", "a@7.0.1", "b");
        pools = List.of(" a");
        assertThat(roster().pools()).hasSize(2);
    }

    @Test
    void aNamedLabelGroupsTheNodesThatHaveIt() {
        nodes.label("team", "x")
                .node("c1")
                .pool("c")
                .label("team", "x")
                .node("w")
                .label("kubernetes.io/os", "windows");
        poolLabel = Optional.of("team");
        assertThat(roster().pools()).extracting(Roster.Pool::name).containsExactly("a", "x");
    }

    @Test
    void tooManyPoolsAreRefused() {
        IntStream.range(0, Roster.MOST_POOLS).forEach(i -> nodes.node("n" + i).pool("p" + i));
        assertThat(roster().problem()).map(Problem::field).contains("spec.pools");
    }

    @Test
    void onePoolRunsAtATimeUnlessMoreAreAllowed() {
        assertThat(begin()).hasExactlyElementsOfTypes(Stage.Started.class, Stage.Waiting.class);
        parallelism = 2;
        assertThat(begin()).hasExactlyElementsOfTypes(Stage.Started.class, Stage.Started.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hugepg.io/instance", "cnpg.io/instanceName"})
    void aDatabasesNodeIsUsedOnlyIfAllowedAndOnlyAsALastResort(String label) {
        nodes.pod("db", Map.of(label, "db-1"), Footprint.NONE);
        pools = List.of("b");
        assertThat(explanation(begin().get(0))).contains("allowDatabaseNodes");
        allowDatabaseNodes = true;
        assertThat(((Stage.Started) begin().get(0)).node().name()).isEqualTo("b1");
        nodes.node("b2").pool("b");
        assertThat(((Stage.Started) begin().get(0)).node().name()).isEqualTo("b2");
    }

    @Test
    void twoBenchmarksDoNotShareANode() {
        nodes.pod("other", Map.of(BenchmarkNode.BENCHMARK_LABEL, "other"), Footprint.NONE);
        pools = List.of("b");
        assertThat(begin()).containsExactly(new Stage.Waiting());
    }

    @Test
    void aMisspeltPoolFailsAndNamesTheRealOnes() {
        pools = List.of("A");
        assertThat(explanation(begin().get(0))).contains("a, b");
    }

    @Test
    void thePublishedProfileIsSkippedOnASmallNode() {
        profile = Profile.Published;
        assertThat(begin())
                .allSatisfy(stage ->
                        assertThat(((Stage.Finished) stage).results().get(0)).isInstanceOf(PoolResult.Skipped.class));
    }

    static Stream<JobState> deadJobs() {
        return Stream.of(
                new JobState.Absent(),
                new JobState.Killed("Evicted."),
                new JobState.Stuck(LONG, "No node.", false),
                new JobState.Active(LONG, 3),
                new JobState.Starting(LONG),
                new JobState.Exited("<script>"));
    }

    @ParameterizedTest
    @MethodSource("deadJobs")
    void aDeadJobFailsItsPoolAndTheNextStarts(JobState job) {
        List<Stage> running = advance(begin(), new JobState.Stuck(Duration.ofSeconds(1), "A claim is binding.", false));
        assertThat(running.get(0)).isInstanceOf(Stage.Started.class);

        List<Stage> after = advance(running, job);

        assertThat(((Stage.Finished) after.get(0)).results().get(0)).isInstanceOf(PoolResult.Failed.class);
        assertThat(after.get(1)).isInstanceOf(Stage.Started.class);
    }

    @Test
    void aJobThatWasNeverMadeIsNotTakenForADeletedOne() {
        assertThat(advance(begin(), new JobState.Absent())).isEqualTo(begin());
    }

    @ParameterizedTest
    @CsvSource({
        "ns, other, false, true",
        "elsewhere, mine, false, true",
        "ns, mine, false, false",
        "ns, other, true, false"
    })
    void aPodThatLostItsNodeToAnotherBenchmarkWaitsAgain(
            String namespace, String benchmark, boolean placed, boolean waits) {
        pools = List.of("b");
        List<Stage> started = begin();
        nodes.pod(namespace, "winner", Map.of(BenchmarkNode.BENCHMARK_LABEL, benchmark), Footprint.NONE)
                .node("b2")
                .pool("b");

        List<Stage> after = advance(started, new JobState.Stuck(LONG, "No room.", placed));

        assertThat(after).hasExactlyElementsOfTypes(waits ? Stage.Waiting.class : Stage.Finished.class);
    }

    @Test
    void aPoolsOtherKernelTakesTheFirstOnesBuffersWhereTheyFit() {
        nodes = SiteBuilder.site("ns").node("a1").pool("a").pages(PageSize.MI_2, 512);
        nodes.node("a2")
                .pool("a")
                .pages(PageSize.MI_2, 768)
                .node("a3")
                .pool("a")
                .pages(PageSize.MI_2, 256);
        nodes.node("b1").pool("b").pages(PageSize.MI_2, 768);
        kernels.putAll(Map.of("a2", "7.0.1", "a3", "7.1.0"));
        parallelism = 4;
        assertThat(begin())
                .map(stage -> ((Stage.Started) stage).choice().method().sharedBuffers())
                .containsExactly(Bytes.mebi(768), Bytes.mebi(768), Bytes.mebi(384), Bytes.gibi(1));
    }

    @ParameterizedTest
    @CsvSource({"node.kubernetes.io/disk-pressure, NoSchedule", "draining, NoExecute"})
    void aNodeWithATaintThatIsNotToleratedIsPassedOver(String key, String effect) {
        nodes.taint(key, "", effect);
        pools = List.of("b");
        assertThat(explanation(begin().get(0))).contains(key + ":" + effect);
        nodes.node("b2").pool("b").taint("dedicated", "db", "NoSchedule").taint("spot", "", "PreferNoSchedule");
        assertThat(((Stage.Started) begin().get(0)).node().name()).isEqualTo("b2");
    }

    @Test
    void theJobAndItsMethodFitTheLimitRange() {
        long most = Bytes.mebi(1536).value();
        Map<String, Long> max = Map.of("cpu", 1000L, "memory", most);
        nodes.limits(new Limits("r", "Container", Map.of(), max, new Footprint(max, max), Map.of("cpu", 2000L)));

        Choice.Feasible choice = ((Stage.Started) begin().get(0)).choice();

        assertThat(choice.footprint().limits()).containsEntry("cpu", 1000L);
        assertThat(choice.footprint().limits().get("memory"))
                .isLessThanOrEqualTo(most)
                .isGreaterThan(choice.method().sharedBuffers().value());
    }

    @Test
    void aLimitRangeThatLeavesTooLittleIsNamed() {
        Map<String, Long> max = Map.of("memory", Bytes.mebi(64).value());
        nodes.limits(new Limits("r", "Pod", Map.of(), max, Footprint.NONE, Map.of()));

        assertThat(explanation(begin().get(0))).contains("LimitRange");
    }

    @Test
    void aLabelThatNoNodeHasIsRefused() {
        poolLabel = Optional.of("team");
        assertThat(Roster.unknownLabel(request(), hosts())).map(Problem::field).contains("spec.poolLabel");
        nodes.label("team", "x");
        assertThat(Roster.unknownLabel(request(), hosts())).isEmpty();
    }

    @Test
    void anOverlongPoolNameIsRefused() {
        pools = List.of("x".repeat(254));
        assertThat(roster().problem()).map(Problem::field).contains("spec.pools");
    }

    @Test
    void anInvalidSpecEndsTheBenchmark() {
        List<StatusCondition> findings =
                BenchmarkProgress.refused(List.of(new Problem("spec.sharedBuffers", "x".repeat(50_000))));
        assertThat(findings)
                .map(finding -> finding.type() + "=" + finding.truth())
                .containsExactly("Ready=True", "Reconciling=False", "Passed=False");
        assertThat(findings.get(2).message())
                .endsWith("delete it and create it again.")
                .hasSizeLessThan(1000);
    }

    private static String explanation(Stage stage) {
        return Judgement.of(((Stage.Finished) stage).results().get(0)).explanation();
    }

    private List<Stage> begin() {
        return advance(Collections.nCopies(roster().pools().size(), new Stage.Waiting()), new JobState.Absent());
    }

    private List<Stage> advance(List<Stage> stages, JobState job) {
        List<JobState> jobs = stages.stream()
                .map(stage -> stage instanceof Stage.Started ? job : new JobState.Absent())
                .toList();
        return Campaign.advance(request(), roster(), stages, jobs, nodes.build(), hosts(), wants::add);
    }

    private Roster roster() {
        return Roster.of(request(), hosts());
    }

    private List<BenchmarkNode> hosts() {
        return nodes.build().nodes().stream()
                .map(node -> new BenchmarkNode(node, kernels.getOrDefault(node.name(), "6.12.1")))
                .toList();
    }

    private BenchmarkRequest request() {
        Overrides none = Overrides.read(null, null, null, null, null, null, null, problem -> {});
        return new BenchmarkRequest(
                "mine",
                profile,
                none,
                pools,
                poolLabel,
                allowDatabaseNodes,
                parallelism,
                Optional.of(new ClusterSpec.Storage(Bytes.gibi(100), "")),
                OwnScripts.NONE);
    }
}
