package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;

/** The memory of the operator's real pod, on the four-node lab. */
final class LabOperator {
    private LabOperator() {}

    /** Has a new pod create three clusters, and switch one over. */
    static void exercise(Sandbox sandbox) {
        Operator.whileStopped(() -> {});
        Cluster pair = sandbox.cluster("pair", "instances: 2\nstorage: {size: 1Gi}");
        List.of(pair, sandbox.cluster("shop", "storage: {size: 1Gi}"), sandbox.cluster("blog", "storage: {size: 1Gi}"))
                .forEach(Cluster::awaitReady);
        var replica = pair.replicas().get(0);
        pair.annotate("switchover", replica.name()).awaitPrimary(replica);
        Operator.get("/metrics");
    }

    static Memory memory() {
        return Memory.of(Operator.kubectl("exec", Operator.leader(), "--", "cat", "/proc/1/status")
                .ok());
    }

    static double requestedMebibytes() {
        Quantity request = Operator.pods()
                .get(0)
                .getSpec()
                .getContainers()
                .get(0)
                .getResources()
                .getRequests()
                .get("memory");
        return Quantity.getAmountInBytes(request).doubleValue() / (1 << 20);
    }
}
