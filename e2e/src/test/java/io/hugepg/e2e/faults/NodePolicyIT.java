package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Outcome;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the operator's account may do to a node. These are dry runs, which pass through admission in full. */
@Tag("ci")
@Tag("faults")
class NodePolicyIT {
    @Test
    void itAddsChangesAndRemovesItsOwnLabels() {
        String patch =
                "metadata: {labels: {hugepg.io/hugepages-32Mi: short, hugepg.io/kernel: '1.0', hugepg.io/pool: null}}";
        assertThat(patch("{}").ok()).contains("\"hugepg.io/pool\"");

        assertThat(patch(patch, "--as=" + Operator.USER).ok())
                .contains("\"hugepg.io/hugepages-32Mi\":\"short\"", "\"hugepg.io/kernel\":\"1.0\"")
                .doesNotContain("\"hugepg.io/pool\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "metadata: {labels: {example.com/new: a}}",
                "metadata: {labels: {karpenter.sh/nodepool: other}}",
                "metadata: {labels: {karpenter.sh/nodepool: null}}",
                "metadata: {labels: null}",
                "metadata: {labels: {hugepg.io.example.com/pool: a}}",
                "metadata: {labels: {hugepg.io/stated-preemption: none}}",
                "metadata: {labels: {hugepg.io/pool: a}, annotations: {hugepg.io/stated-preemption: none}}",
                "metadata: {finalizers: [example.com/stay]}",
                "metadata: {ownerReferences: [{apiVersion: v1, kind: Namespace, name: gone, uid: gone}]}",
                "spec: {taints: [{key: example.com/off, effect: NoExecute}]}",
                "spec: {unschedulable: true}"
            })
    void anythingElseIsRefusedToItAndToNoOneElse(String patch) {
        assumeTrue(
                Integer.parseInt(Lab.client().getKubernetesVersion().getMinor()) >= 30,
                "Kubernetes 1.29 has no admission policies");
        assertThat(patch(patch, "--as=" + Operator.USER).refusal()).contains("only its own hugepg.io/ labels");
        patch(patch).ok();
    }

    private static Outcome patch(String patch, String... flags) {
        return Lab.feed(
                "",
                List.of(
                        "kubectl",
                        "patch",
                        "node/node1",
                        "--dry-run=server",
                        "--type=merge",
                        "--patch=" + patch,
                        "-o=jsonpath={.metadata.labels}"),
                flags);
    }
}
