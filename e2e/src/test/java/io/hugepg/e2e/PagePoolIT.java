package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.HugePagePoolStatus;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.PagePoolResource;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** HugePagePools on the four nodes, whose pools are files and whose kubelets are real. */
@Tag("pools")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PagePoolIT {
    private static final String TWO_NODES = "nodeSelector: {pool: null, karpenter.sh/nodepool: huge-2mi}\n";
    private static final String MACHINE =
            "cat /sys/kernel/mm/hugepages/*/nr_hugepages; ls -R /etc/systemd/system /usr/local/sbin; ls /run";
    private static final String ON_THE_PLAIN_NODE =
            "storage: {size: 1Gi}\nscheduling: {nodeSelector: {karpenter.sh/nodepool: plain}}";
    private static final long USUAL = 768;

    private static String machine = "";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @BeforeAll
    static void noteTheMachine() {
        machine = Lab.host("bash", "-c", MACHINE).ok();
    }

    @AfterAll
    static void everyPageGoesBack() {
        PagePoolResource.agent(false);
        assertThat(Stream.of("node1", "node2", "node3", "node4").map(PagePoolResource::advertised))
                .containsExactly(USUAL, USUAL, USUAL, 0L);
        assertThat(Lab.kubectl("get", "nodes", "-o=yaml").ok())
                .doesNotContain("hugepg.io/max-pages", "hugepg.io/resizing-pool");
    }

    @AfterEach
    void theMachineIsUntouched() {
        assertThat(Lab.host("bash", "-c", MACHINE).ok()).isEqualTo(machine);
    }

    @Test
    @Order(1)
    void thePoolThatAClusterSuggestsNeedsTheAgentAndThenFollowsItThroughHibernation() {
        Cluster db = sandbox.cluster("db", ON_THE_PLAIN_NODE);
        String advice = db.await("Schedulable", "False", "kind: HugePagePool").message();

        Lab.apply(advice.substring(advice.indexOf("{apiVersion")).replaceFirst("^", "---\n"))
                .ok();

        PagePoolResource pool = new PagePoolResource("plain-2mi");
        assertThat(pool.await("AgentDisabled")).contains("poolAgent.enabled");
        assertThat(Lab.kubectl("get", "node/node4", "-o=yaml").ok()).doesNotContain("hugepg.io/max-pages");

        PagePoolResource.agent(true);
        db.await("Ready", "False", "PoolGrowing");
        assertThat(db.awaitReady().sql("show huge_pages_status")).isEqualTo("on");
        assertThat(PagePoolResource.advertised("node4"))
                .isEqualTo(db.status().hugePages().pages());
        assertThat(Lab.feed(
                                Cluster.manifest("more", ON_THE_PLAIN_NODE),
                                List.of("kubectl"),
                                "hugepg",
                                "plan",
                                "-n",
                                sandbox.namespace(),
                                "-f",
                                "-")
                        .ok())
                .contains("once a HugePagePool has grown on node4");

        pool.patch("releaseAfter: 30s");
        db.patch("hibernate: true");
        Lab.await("the pages to go back")
                .atMost(Duration.ofMinutes(4))
                .until(() -> PagePoolResource.advertised("node4") == 0);
        pool.patch("releaseAfter: 5m");
        assertThat(db.patch("hibernate: false").awaitReady().sql("show huge_pages_status"))
                .isEqualTo("on");
    }

    @Test
    @Order(2)
    void aBenchmarkGetsItsPages() {
        sandbox.example(
                "benchmark.yaml", "quick", "{rounds: 2, seconds: 2, scale: 1, sharedBuffers: 128MB, pools: [plain]}");

        sandbox.kubectl("wait", "hpb/quick", "--for=condition=Ready", "--timeout=5m")
                .ok();

        assertThat(sandbox.kubectl("get", "hpb/quick", "-o=jsonpath={.status.pools[0].arms[*].pageSize}")
                        .ok())
                .isEqualTo("4Ki 2Mi");
    }

    @Test
    @Order(3)
    void badPoolsAndNodesAreRefusedByName() throws IOException {
        PagePoolResource pool = PagePoolResource.apply("bad", TWO_NODES + "pages: 9000000");
        assertThat(pool.await("InvalidSpec")).contains("spec.pages", "maxMemoryPercent");
        assertThat(pool.patch("{pages: 1, pageSize: 32Mi}").await("InvalidSpec"))
                .contains("has no 32Mi pages");
        assertThat(pool.patch("{pageSize: 2MB, nodeSelector: {karpenter.sh/nodepool: plain}}")
                        .await("InvalidSpec"))
                .contains("plain-2mi", "node4");
        assertThat(Lab.kubectl(
                                "patch",
                                "hpp/bad",
                                "--type=json",
                                "--patch=[{op: add, path: /spec/nodeSelector, value: {}}]")
                        .refusal())
                .contains("spec.nodeSelector", "every node");

        Path state = Path.of(Lab.run("kubeconfig").ok()).resolveSibling("node3/kubelet/memory_manager_state");
        String usual = Files.readString(state);
        try {
            Files.writeString(state, usual.replace("\"None\"", "\"Static\""));
            assertThat(pool.patch("{pages: 800, nodeSelector: {karpenter.sh/nodepool: huge-1gi}}")
                            .await("NodeUnsupported"))
                    .contains("node3", "Static memory manager");
        } finally {
            pool.delete();
            Files.writeString(state, usual);
        }
        assertThat(PagePoolResource.advertised("node3")).isEqualTo(USUAL);
    }

    @Test
    @Order(4)
    void theOperatorMayStartOnlyTheAgentAndSetOnlyItsOwnTaint() {
        String as = "--as=" + Operator.USER;
        assertThat(Lab.kubectl(
                                "run",
                                "other",
                                as,
                                "--dry-run=server",
                                "-n",
                                PagePoolResource.AGENT_NAMESPACE,
                                "--image=any")
                        .refusal())
                .contains("only start the pool agent");
        assertThat(Lab.kubectl(
                                "patch",
                                "configmap/pool-agent",
                                as,
                                "--dry-run=server",
                                "-n",
                                PagePoolResource.AGENT_NAMESPACE,
                                "--patch=data: {a: b}")
                        .refusal())
                .contains("only start the pool agent");
        Function<String, Outcome> patch = spec ->
                Lab.kubectl("patch", "node/node1", as, "--dry-run=server", "--type=merge", "--patch=spec: " + spec);
        patch.apply("{taints: [{key: hugepg.io/resizing-pool, effect: NoSchedule}]}")
                .ok();
        assertThat(Stream.of(
                        "{taints: [{key: hugepg.io/resizing-pool, effect: NoExecute}]}",
                        "{taints: [{key: other, effect: NoSchedule}]}",
                        "{unschedulable: true}"))
                .allSatisfy(spec -> assertThat(patch.apply(spec).refusal()).contains("no other field"));
    }

    @Test
    @Order(5)
    void aPoolGrowsUnderAWriterOneNodeAtATimeAndNothingRestarts() {
        Cluster db = sandbox.cluster(
                        "db",
                        "instances: 2\nstorage: {size: 1Gi}\nscheduling: {nodeSelector: {karpenter.sh/nodepool: huge-2mi}}")
                .awaitReady();
        Writer writer = Writer.start(db, "node3");
        Map<String, String> before = db.incarnations();
        String primary = db.primary().node();

        PagePoolResource pool = PagePoolResource.apply("fixed", TWO_NODES + "pages: 900");
        Set<String> policies = new HashSet<>();
        Lab.await("both nodes to grow")
                .atMost(Duration.ofMinutes(5))
                .failFast(() -> assertThat(fenced()).hasSizeLessThan(2))
                .until(() -> {
                    if (fenced().contains(primary)) {
                        policies.add(sandbox.kubectl(
                                        "get", "pdb/db-primary", "-o=jsonpath={.spec.unhealthyPodEvictionPolicy}")
                                .ok());
                        assertThat(writer.connectionsOfTwenty()).isEqualTo(20);
                    }
                    return PagePoolResource.advertised("node1") + PagePoolResource.advertised("node2") == 1800
                            && fenced().isEmpty();
                });
        pool.await("Ready");

        assertThat(policies).contains("IfHealthyBudget");
        assertThat(pool.status().nodes())
                .extracting(HugePagePoolStatus.NodePages::added)
                .containsExactly(900 - USUAL, 900 - USUAL);
        assertThat(Operator.get("/metrics")).contains("hugepg_hugepagepool_pages{hugepagepool=\"fixed\"} 1800");
        assertThat(db.awaitReady().incarnations()).isEqualTo(before);
        assertThat(db.instances()).extracting(LabInstance::restarts).containsOnly(0);
        writer.assertNothingLost();
        List<String> rows = writer.acknowledged();
        assertThat(rows).as("a write that fails leaves a gap").last().isEqualTo(Integer.toString(rows.size() - 1));
        pool.delete();
    }

    private static List<String> fenced() {
        return Lab.client().nodes().list().getItems().stream()
                .filter(node -> node.getSpec().getTaints().stream()
                        .anyMatch(taint -> taint.getKey().equals("hugepg.io/resizing-pool")))
                .map(node -> node.getMetadata().getName())
                .toList();
    }
}
