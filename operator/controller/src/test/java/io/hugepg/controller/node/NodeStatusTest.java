package io.hugepg.controller.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.api.HugePageNode;
import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.NodeFacts;
import io.hugepg.core.node.NodeReport;
import io.hugepg.core.node.PoolNorm;
import io.hugepg.core.node.ProbeHistory;
import io.hugepg.core.node.ProbeReport;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NodeStatusTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Instant NOW = Instant.parse("2026-01-01T12:00:00.123456Z");
    private static final NodeFacts NODE = NodeReader.facts(JSON.unmarshal("""
                    apiVersion: v1
                    kind: Node
                    metadata: {name: a, labels: {karpenter.sh/nodepool: db}}
                    status:
                      nodeInfo: {operatingSystem: linux, architecture: amd64, kernelVersion: 6.6.56+, bootID: boot}
                      capacity: {hugepages-2Mi: 200Mi, hugepages-1Gi: 2Gi, hugepages-32Mi: "0"}
                      allocatable: {hugepages-2Mi: 200Mi, hugepages-1Gi: 2Gi, hugepages-32Mi: "0"}
                    """, Node.class), Optional.empty());

    private static HugePageNodeStatus render(ProbeRecord record, HugePageNodeStatus previous) {
        NodeReport report = NodeReport.of(NODE, Map.of(PageSize.MI_2, 30L), record.history(), PoolNorm.NONE);
        return NodeStatus.render(report, Optional.empty(), record, previous);
    }

    private static HugePageNode stored() {
        ProbeHistory.Start start = new ProbeHistory.Start(NOW, "token", NODE.advertised(), Map.of(PageSize.MI_2, 30L));
        ProbeReport report = ProbeReport.parse(
                "begin\nversion SMP\nsysfs\npool 2048kB 100 70 0 0\npool 1048576kB 2 1 0 0\nnuma 2048kB 0 100 70\nend\n");
        ProbeHistory history = ProbeHistory.none("boot")
                .succeeded(start, report, Map.of())
                .succeeded(start, report, Map.of())
                .failed(start, NOW, "no quota");
        HugePageNode resource = new HugePageNode();
        resource.setStatus(render(new ProbeRecord(history, "uid"), null));
        return JSON.clone(resource);
    }

    @Test
    void theTableShowsWhatANewInstanceCanGetAndTheGravestWarningsFix() {
        assertThat(stored().getStatus().summary())
                .isEqualTo(new HugePageNodeStatus.Summary(
                        "100×2Mi,2×1Gi", "70×2Mi,0×1Gi", "stop the host process that holds the pages"));
    }

    @Test
    void aRestartedOperatorRendersTheStoredStatusAgain() {
        String longAgo = JSON.asJson(stored()).replaceAll("(lastTransitionTime\":\")\\d{4}", "$11999");
        assertThat(longAgo).contains("1999-");
        HugePageNode resource = JSON.unmarshal(longAgo, HugePageNode.class);

        assertThat(render(ProbeRecord.of(resource, "boot"), resource.getStatus()))
                .isEqualTo(resource.getStatus());
    }

    @Test
    void aRecordThatCannotBeReadIsDropped() {
        String edited = JSON.asJson(stored()).replace("pool 2048kB", "pool large");
        assertThat(ProbeRecord.of(JSON.unmarshal(edited, HugePageNode.class), "boot"))
                .isEqualTo(ProbeRecord.none("boot"));
    }
}
