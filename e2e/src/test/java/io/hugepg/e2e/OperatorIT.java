package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.OperatorWrites;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The installed operator: its endpoints, its rights, and its upgrade. */
@Tag("ci")
class OperatorIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    @Test
    void servesHealthAndMetricsThroughItsService() {
        assertThat(Operator.get("/q/health/live")).contains("UP");
        assertThat(Operator.get("/q/health/ready"))
                .contains("postgrescluster", "hugepagenode")
                .doesNotContain("DOWN");
        assertThat(Operator.get("/metrics")).contains("hugepg_leader 1.0", "jvm_memory_used_bytes");
        Lab.await("a pass over each node").until(() -> Operator.passes("hugepagenode") >= 4);
    }

    @ParameterizedTest(name = "{0} {1} {2} in {3}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
            patch    | postgresclusters.hugepg.io | status | default       | yes
            patch    | postgresclusters.hugepg.io | ''     | default       | no
            get      | secrets                    | ''     | default       | yes
            list     | secrets                    | ''     | default       | no
            create   | pods                       | ''     | hugepg-system | yes
            create   | pods                       | ''     | default       | no
            create   | pods                       | exec   | hugepg-system | no
            escalate | roles                      | ''     | default       | no
            create   | clusterrolebindings        | ''     | default       | no
            """)
    void holdsOnlyTheRightsThatItNeeds(String verb, String kind, String part, String namespace, String answer) {
        assertThat(canI(Operator.USER, verb, kind, "--subresource=" + part, "--namespace=" + namespace))
                .isEqualTo(answer);
    }

    @Test
    void theBuiltInViewAndEditRolesCoverClusters() {
        String here = "--namespace=" + sandbox.namespace();
        sandbox.kubectl("create", "rolebinding", "viewer", "--clusterrole=view", "--user=viewer")
                .ok();
        sandbox.kubectl("create", "rolebinding", "editor", "--clusterrole=edit", "--user=editor")
                .ok();

        assertThat(canI("viewer", "list", "hpg", here)).isEqualTo("yes");
        assertThat(canI("viewer", "create", "hpg", here)).isEqualTo("no");
        assertThat(canI("editor", "create", "hpg", here)).isEqualTo("yes");
        assertThat(canI("editor", "patch", "hpg", here, "--subresource=status")).isEqualTo("no");
    }

    /** One test, as each upgrade costs a restart of the operator. */
    @Test
    void aClusterStartsWithoutProbesAndAnUpgradeNeitherRestartsNorRewritesIt() {
        String definitions = definitions();
        String oldLeader = Operator.leader();
        var lease = Lab.client().leases().inNamespace(Operator.NAMESPACE).withName("hugepg");
        var released = lease.informOnCondition(
                leases -> leases.stream().anyMatch(it -> "".equals(it.getSpec().getHolderIdentity())));
        Cluster cluster;
        Map<String, String> incarnations;
        try (OperatorWrites writes = OperatorWrites.to(sandbox)) {
            long before;
            try {
                Operator.upgrade("--set", "probe.enabled=false,crds.install=false");
                assertThat(Operator.leader()).isNotEqualTo(oldLeader);
                assertThat(released)
                        .as("the Lease was given up, not left to expire")
                        .isCompleted();
                assertThat(definitions()).as("CRDs that left the release").isEqualTo(definitions);
                Lab.kubectl("delete", "hpn", "--all").ok();
                Lab.await("reports with no probe's facts")
                        .untilAsserted(() -> assertThat(thpSettings()).containsExactly("", "", "", ""));

                cluster = sandbox.cluster("unprobed", "storage: {size: 1Gi}").awaitReady();

                cluster.await("HugePagesActive", "True");
                incarnations = cluster.incarnations();
                before = writes.count();
            } finally {
                Operator.upgrade("--set", "probe.enabled=true,crds.install=true");
                Lab.await("every node to be probed again")
                        .untilAsserted(
                                () -> assertThat(thpSettings()).hasSize(4).doesNotContain(""));
            }
            Lab.await("the new leader's first pass").until(() -> Operator.passes("postgrescluster") > 0);
            assertThat(writes.count()).isEqualTo(before).isPositive();
        }
        assertThat(cluster.incarnations()).isEqualTo(incarnations);
    }

    /** A fact that only a probe can give, for each node. */
    private static List<String> thpSettings() {
        return Lab.kubectl(
                        "get",
                        "hpn",
                        "-o",
                        "jsonpath={range .items[*]}{.status.transparentHugePages.enabled}{'\\n'}{end}")
                .out()
                .lines()
                .toList();
    }

    private static String definitions() {
        return Lab.kubectl("get", "-f", "crds/", "-o", "jsonpath={.items[*].metadata.uid}")
                .ok();
    }

    private static String canI(String user, String... question) {
        return Lab.feed("", List.of("kubectl", "auth", "can-i", "--as=" + user), question)
                .out()
                .strip();
    }
}
