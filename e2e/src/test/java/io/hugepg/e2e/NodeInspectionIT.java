package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.hugepg.api.HugePageNode;
import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.api.HugePageNodeStatus.Pages;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("ci")
class NodeInspectionIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static final List<String> NODES = List.of("node1", "node2", "node3", "node4");
    private static final String PROBE = "hugepg.io/probe";
    private static final String PAGES_LABEL = "hugepg.io/hugepages-2Mi";

    @BeforeAll
    static void awaitHealthyLab() {
        NODES.forEach(node -> awaitState(node, "OK"));
    }

    /** Shows that every warning clears once its cause is gone. */
    @AfterEach
    void theLabIsHealthyAgain() {
        awaitHealthyLab();
    }

    @Test
    void reportsEachNodesKernelAndPages() {
        HugePageNodeStatus status = awaitState("node3", "OK");
        assertThat(status.kernel().release()).isEqualTo(System.getProperty("os.version"));
        assertThat(status.transparentHugePages()).isNotNull();
        assertThat(status.pagesCountTowardMemoryLimit()).isNotNull();
        assertThat(status.hugePages())
                .extracting(
                        Pages::size,
                        Pages::advertised,
                        Pages::total,
                        pages -> pages.numa().get(0).total())
                .containsExactly(tuple("2Mi", 768L, 768L, 768L), tuple("1Gi", 2L, 2L, 2L));
        awaitLabel("node3", "hugepg.io/hugepages-1Gi", "healthy");
        assertThat(labels("node3")).containsEntry("hugepg.io/pool", "huge-1gi").containsKey("hugepg.io/kernel-code");
        assertThat(Lab.kubectl("get", "hpn").ok())
                .containsPattern("node1 +huge-2mi .* 768×2Mi .* OK")
                .containsPattern("node4 +plain .* none +none +OK");
    }

    @Test
    void aProbePassesTheRestrictedLevelWithNoTokenAndNoMount() {
        CompletableFuture<List<Pod>> seen = Lab.client()
                .pods()
                .inNamespace(Operator.NAMESPACE)
                .withLabel(PROBE)
                .informOnCondition(pods -> !pods.isEmpty());
        inspect("node4");
        PodSpec probe = seen.orTimeout(3, TimeUnit.MINUTES).join().get(0).getSpec();
        assertThat(probe.getVolumes()).isEmpty();
        assertThat(probe.getContainers().get(0).getSecurityContext().getReadOnlyRootFilesystem())
                .isTrue();

        Pod copy = new PodBuilder()
                .withNewMetadata()
                .withName("probe")
                .endMetadata()
                .withSpec(probe)
                .editSpec()
                .withServiceAccount(null)
                .withServiceAccountName(null)
                .endSpec()
                .build();
        sandbox.feed(Lab.client().getKubernetesSerialization().asJson(copy), "create", "--dry-run=server", "-f", "-")
                .ok();
    }

    @Test
    void aPassOverAnUnchangedNodeWritesNothing() {
        String token = inspect("node4");
        Lab.await("the probe to be over")
                .until(() -> resource("node4").getStatus().probe().token().equals(token)
                        && probePods().isEmpty());
        String version = resource("node4").getMetadata().getResourceVersion();
        long passes = Operator.passes("hugepagenode");

        Lab.kubectl("label", "--overwrite", "node/node4", "example.com/touched=yes")
                .ok();
        Lab.await("a pass").until(() -> Operator.passes("hugepagenode") > passes);
        Lab.kubectl("label", "node/node4", "example.com/touched-").ok();

        assertThat(resource("node4").getMetadata().getResourceVersion()).isEqualTo(version);
        assertThat(probePods()).isEmpty();
    }

    @Test
    void pagesReservedAfterTheKubeletStartedAskForItsRestart() {
        try {
            setPool("node4", 64, 64);
            HugePageNodeStatus status = awaitState("node4", "PagesNotAdvertised");
            assertThat(status.warnings().get(0).message()).contains("64 × 2Mi", "Restart the kubelet");
            assertThat(Lab.kubectl("get", "hpn", "node4").ok()).contains("restart the kubelet");

            Lab.run("restart-kubelet", "node4").ok();
            awaitLabel("node4", PAGES_LABEL, "healthy");
            assertThat(awaitState("node4", "OK").summary().available()).isEqualTo("64×2Mi");
        } finally {
            Lab.run("pool", "node4", "2Mi", "0").ok();
            Lab.run("restart-kubelet", "node4").ok();
            inspect("node4");
        }
        awaitLabel("node4", PAGES_LABEL, null);
    }

    @Test
    void aNodeWhosePagesAreGoneOrHeldGetsNoInstanceUntilTheyAreBack() {
        Cluster cluster;
        try {
            setPool("node2", 768, 0);
            assertThat(awaitState("node2", "PagesHeld").summary().available()).isEqualTo("0×2Mi");
            awaitLabel("node2", PAGES_LABEL, "short");

            setPool("node2", 10, 10);
            assertThat(awaitState("node2", "PagesGone").warnings().get(0).message())
                    .contains("758 gone");

            cluster = sandbox.cluster("kept-off", """
                    storage: {size: 1Gi}
                    scheduling: {nodeSelector: {kubernetes.io/hostname: node2}}
                    """);
            cluster.await("Schedulable", "False", "gone or held");
            assertThat(cluster.awaitPod().getSpec().getNodeName()).isNull();
        } finally {
            setPool("node2", 768, 768);
        }
        assertThat(cluster.awaitReady().primary().node()).isEqualTo("node2");
        cluster.delete();
    }

    /** The lab's nodes share one kernel, so the odd node is an object without a kubelet. */
    @Test
    void aNodeThatDriftsFromItsPoolIsReportedAndWindowsIsLeftAlone() {
        try {
            Lab.apply(phantom("drifter", "linux", "5.14.0-427.el9.x86_64")).ok();
            Lab.apply(phantom("windows", "windows", "10.0.17763.1")).ok();

            assertThat(awaitState("drifter", "PageDrift").warnings())
                    .satisfiesExactly(
                            pages -> assertThat(pages.message()).contains("no 2Mi pages", "huge-2mi", "768 × 2Mi"),
                            kernel -> assertThat(kernel.message())
                                    .contains("5.14.0-427.el9.x86_64", System.getProperty("os.version")));
            awaitLabel("drifter", "hugepg.io/kernel", "5.14");
            awaitState("windows", "NotLinux");
            assertThat(probePods()).noneMatch(pod -> pod.getSpec().getNodeName().equals("windows"));
        } finally {
            Lab.kubectl("delete", "node", "drifter", "windows", "--ignore-not-found")
                    .ok();
        }
        Lab.await("the reports to go with their nodes")
                .until(() -> resource("drifter") == null && resource("windows") == null);
    }

    @Test
    void anAdministratorCanStateThePreemptionMode() {
        String inferred = labels("node4").get("hugepg.io/preemption");
        try {
            Lab.kubectl("annotate", "node/node4", "hugepg.io/stated-preemption=RT")
                    .ok();
            awaitLabel("node4", "hugepg.io/preemption", "rt");
            assertThat(resource("node4").getStatus().kernel().preemption().certainty())
                    .isEqualTo("stated");
        } finally {
            Lab.kubectl("annotate", "node/node4", "hugepg.io/stated-preemption-")
                    .ok();
        }
        awaitLabel("node4", "hugepg.io/preemption", inferred);
    }

    @Test
    void whenNoProbeCanRunTheFactsAreUnknownAndADefaultClusterStillStarts() {
        try {
            Operator.kubectl("create", "quota", "no-probes", "--hard=pods=0").ok();
            Operator.kubectl("wait", "quota/no-probes", "--for=jsonpath={.status.hard.pods}=0")
                    .ok();
            Lab.kubectl("delete", "hpn", "--all").ok();
            for (String node : NODES) {
                HugePageNodeStatus status = awaitState(node, "ProbeFailed");
                assertThat(status.warnings().get(0).message()).contains("no-probes");
                assertThat(status.kernel().preemption().certainty()).isEqualTo("unknown");
                assertThat(status.kernel().release()).isEqualTo(System.getProperty("os.version"));
                awaitLabel(node, PAGES_LABEL, null);
            }
            Cluster cluster = sandbox.cluster("unprobed", "storage: {size: 1Gi}");
            cluster.awaitReady().await("HugePagesActive", "True");
            cluster.delete();
        } finally {
            Operator.kubectl("delete", "quota", "no-probes", "--ignore-not-found")
                    .ok();
            NODES.forEach(NodeInspectionIT::inspect);
        }
    }

    private static String phantom(String name, String system, String release) {
        return """
                apiVersion: v1
                kind: Node
                metadata: {name: %s, labels: {karpenter.sh/nodepool: huge-2mi}}
                spec: {unschedulable: true}
                status: {nodeInfo: {operatingSystem: %s, kernelVersion: "%s"}}
                """.formatted(name, system, release);
    }

    private static void setPool(String node, int total, int free) {
        Lab.run("pool", node, "2Mi", Integer.toString(total), Integer.toString(free))
                .ok();
        inspect(node);
    }

    private static String inspect(String node) {
        String token = UUID.randomUUID().toString();
        Lab.kubectl("annotate", "--overwrite", "node/" + node, "hugepg.io/inspect=" + token)
                .ok();
        return token;
    }

    private static HugePageNode resource(String node) {
        return Lab.client().resources(HugePageNode.class).withName(node).get();
    }

    private static Map<String, String> labels(String node) {
        return Lab.client().nodes().withName(node).get().getMetadata().getLabels();
    }

    private static List<Pod> probePods() {
        return Lab.client()
                .pods()
                .inNamespace(Operator.NAMESPACE)
                .withLabel(PROBE)
                .list()
                .getItems();
    }

    private static void awaitLabel(String node, String key, String value) {
        Lab.await(key + " on " + node)
                .untilAsserted(() -> assertThat(labels(node).get(key)).isEqualTo(value));
    }

    /** Waits for the reason of the Healthy condition, which the table shows as STATUS. */
    private static HugePageNodeStatus awaitState(String node, String reason) {
        return Lab.await(node + " to be " + reason)
                .until(
                        () -> resource(node),
                        resource -> Stream.ofNullable(resource)
                                .flatMap(present -> Stream.ofNullable(present.getStatus()))
                                .flatMap(status -> status.conditions().stream())
                                .anyMatch(condition -> condition.type().equals("Healthy")
                                        && condition.reason().equals(reason)))
                .getStatus();
    }
}
