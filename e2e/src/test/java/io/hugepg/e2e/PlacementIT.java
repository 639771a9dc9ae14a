package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.api.Condition;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where instances may run, and what a user is told when there is nowhere. */
@Tag("ci")
class PlacementIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void requiredNeverLandsOnANodeWithoutPagesHoweverItIsAskedTo() {
        Cluster pinned = sandbox.cluster("pinned", """
                storage: {size: 1Gi}
                scheduling: {nodeSelector: {kubernetes.io/hostname: node4}}
                """);
        Cluster drawn = sandbox.cluster("drawn", """
                storage: {size: 1Gi}
                scheduling:
                  affinity:
                    nodeAffinity:
                      preferredDuringSchedulingIgnoredDuringExecution:
                      - weight: 100
                        preference: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node4]}]}
                """);

        assertThat(pinned.await("Schedulable", "False").message()).contains("Pool plain: 1 node has no 2Mi pages");
        pinned.awaitRefusedByScheduler();
        Lab.await("a node for the other cluster")
                .untilAsserted(() ->
                        assertThat(drawn.awaitPod().getSpec().getNodeName()).isIn("node1", "node2", "node3"));
    }

    @Test
    void instancesPreferDifferentZonesAndTheStatusSaysWhenTheyShareOne() {
        String zone = "topology.kubernetes.io/zone";
        try {
            Lab.kubectl("label", "node", "node1", "node2", zone + "=east").ok();
            Lab.kubectl("label", "node", "node3", zone + "=west").ok();
            Cluster db =
                    sandbox.cluster("db", "instances: 2\nstorage: {size: 1Gi}").awaitReady();

            assertThat(db.instances()).extracting(LabInstance::node).containsOnlyOnce("node3");
            assertThat(db.primary()
                            .pod()
                            .getSpec()
                            .getAffinity()
                            .getPodAntiAffinity()
                            .toString())
                    .contains(zone);
            assertThat(db.await("Redundant", "True").reason()).isNotEqualTo("SameZone");

            Lab.kubectl("label", "--overwrite", "node", "node3", zone + "=east").ok();
            Lab.kubectl("label", "node", "node4", zone + "=west").ok();
            assertThat(db.annotate("nudge", "1")
                            .await("Redundant", "True", "SameZone")
                            .message())
                    .contains("zone east");
        } finally {
            Lab.kubectl("label", "node", "--all", zone + "-").ok();
        }
    }

    @Test
    void aClusterThatDoesNotFitSaysWhyAndStartsOnceAnotherIsDeleted() {
        String mostOfOnePool = """
                storage: {size: 1Gi}
                postgres: {parameters: {shared_buffers: 1GB}}
                scheduling: {nodeSelector: {kubernetes.io/hostname: node1}}
                """;
        Cluster first = sandbox.cluster("first", mostOfOnePool).awaitReady();
        Cluster second = sandbox.cluster("second", mostOfOnePool);

        Condition shortage = second.await("Schedulable", "False");

        long pages = second.status().hugePages().pages();
        assertThat(shortage.message())
                .contains(pages + " × 2Mi", "huge-2mi", (2 * pages - 768) + " short", "shared_buffers");
        second.await("Stalled", "False");
        Lab.await("the Event")
                .untilAsserted(() -> assertThat(sandbox.events()).anySatisfy(event -> {
                    assertThat(event.getInvolvedObject().getName()).isEqualTo("second");
                    assertThat(event.getType()).isEqualTo("Warning");
                    assertThat(event.getReason()).isEqualTo("Unschedulable");
                    assertThat(event.getMessage()).isEqualTo(shortage.message());
                }));
        second.awaitRefusedByScheduler();

        first.delete();

        assertThat(Segment.of(second.awaitReady().primary()).pageSize()).isEqualTo(2 << 20);
        assertThat(second.get().getMetadata().getGeneration()).isEqualTo(1);
    }

    @Test
    void forAPoolScaledToZeroThePodStaysPendingAndTheMessageNamesTheAutoscalersTag() {
        Cluster cluster = sandbox.cluster("waiting", """
                storage: {size: 1Gi}
                scheduling: {nodeSelector: {karpenter.sh/nodepool: scaled-to-zero}}
                """);

        assertThat(cluster.await("Schedulable", "False").message())
                .contains("k8s.io/cluster-autoscaler/node-template/resources/hugepages-2Mi", "NodeOverlay");
        cluster.await("Reconciling", "True");
        cluster.await("Stalled", "False");
        Pod pod = cluster.awaitRefusedByScheduler();

        // An autoscaler's template has none of the operator's labels, so the pod must require none.
        assertThat(pod.getSpec().getNodeSelector()).containsOnlyKeys("karpenter.sh/nodepool");
        assertThat(pod.getSpec()
                        .getAffinity()
                        .getNodeAffinity()
                        .getRequiredDuringSchedulingIgnoredDuringExecution()
                        .getNodeSelectorTerms())
                .flatMap(term -> term.getMatchExpressions().stream()
                        .filter(rule -> rule.getKey().startsWith("hugepg.io/"))
                        .map(rule -> rule.getOperator())
                        .toList())
                .containsOnly("NotIn");
    }

    @Test
    void aKernelPolicyExcludesTheLabsNodesUntilItsBoundsAdmitThem() {
        String release = Lab.client()
                .nodes()
                .withName("node1")
                .require()
                .getStatus()
                .getNodeInfo()
                .getKernelVersion();
        String[] parts = release.split("\\D+", 3);
        int major = Integer.parseInt(parts[0]);
        int minor = Integer.parseInt(parts[1]);
        String bounds = "kernel: {minVersion: '%d.%d', maxVersion: '%d.%d', excludePreemption: %s}";

        Cluster cluster = sandbox.example(
                "kernel-policy.yaml", "orders", bounds.formatted(major, minor + 1, major + 1, 0, "null"));
        assertThat(cluster.await("Schedulable", "False").message()).containsIgnoringCase("kernel");
        cluster.awaitRefusedByScheduler();

        cluster.patch(bounds.formatted(3, 10, major - 1, 99, "null"));
        assertThat(cluster.await("Schedulable", "False").message()).containsIgnoringCase("kernel");

        cluster.patch(bounds.formatted(major, minor, major, minor, "[none, voluntary, full, lazy]"));
        assertThat(cluster.await("Schedulable", "False").message()).containsIgnoringCase("preempt");
        cluster.awaitRefusedByScheduler();

        cluster.patch(bounds.formatted(major, minor, major, minor, "null")).awaitReady();
        assertThat(cluster.status().instances().get(0).kernel()).isEqualTo(release);
    }

    @Test
    void aQuotaThatIsTooSmallIsNamedAndRaisingItStartsTheCluster() {
        String quota = """
                apiVersion: v1
                kind: ResourceQuota
                metadata: {name: team-budget}
                spec: {hard: {requests.hugepages-2Mi: %s}}
                """;
        sandbox.apply(quota.formatted("64Mi"));
        // Auto would get round the quota with 1Gi pages.
        Cluster cluster = sandbox.cluster("budgeted", "storage: {size: 1Gi}\nhugePages: {size: 2Mi}");

        assertThat(cluster.await("Schedulable", "False").message()).contains("team-budget", "hugepages-2Mi");

        sandbox.apply(quota.formatted("1Gi"));
        assertThat(cluster.awaitReady().primary().request("hugepages-2Mi")).isGreaterThan(64 << 20);
    }
}
