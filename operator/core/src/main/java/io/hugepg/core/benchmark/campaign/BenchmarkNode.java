package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.PodView;
import io.hugepg.core.placement.Taint;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A node, with its kernel release. */
public record BenchmarkNode(NodeView node, String kernel) {
    /** On a benchmark's objects: its name. */
    public static final String BENCHMARK_LABEL = "hugepg.io/benchmark";

    /** The labels by which hugepg, CloudNativePG, Crunchy and Percona, Zalando and StackGres mark a database's pods. */
    private static final Set<String> DATABASE_LABELS = Set.of(
            InstanceLabels.INSTANCE,
            "cnpg.io/instanceName",
            "postgres-operator.crunchydata.com/instance",
            "spilo-role",
            "stackgres.io/cluster");

    /** Taints that say a node is unwell, on its way in or out, or not for workloads. */
    private static final List<String> RESPECTED = List.of(
            "node.kubernetes.io/",
            "node.cloudprovider.kubernetes.io/",
            "node-role.kubernetes.io/control-plane",
            "node-role.kubernetes.io/master",
            "ToBeDeletedByClusterAutoscaler",
            "karpenter.sh/disrupt",
            NodeLabels.RESIZING);

    /** Whether a benchmark's pod tolerates this taint of its node. */
    public static boolean tolerates(Taint taint) {
        return taint.effect().equals("NoSchedule") && RESPECTED.stream().noneMatch(taint.key()::startsWith);
    }

    /** A taint that keeps a benchmark's pod off. That is judged once a resize is over. */
    Optional<Taint> barrier() {
        return node.taints().stream()
                .filter(taint -> !node.resizing())
                .filter(taint -> !taint.effect().equals("PreferNoSchedule") && !tolerates(taint))
                .findFirst();
    }

    String group(Optional<String> poolLabel) {
        return poolLabel.map(node.labels()::get).filter(name -> !name.isEmpty()).orElseGet(node::pool);
    }

    /** Whether it is a Linux node that is meant for workloads. */
    boolean worker() {
        return node.labels().getOrDefault("kubernetes.io/os", "linux").equals("linux")
                && node.taints().stream()
                        .noneMatch(taint -> taint.key().equals("node-role.kubernetes.io/control-plane"));
    }

    boolean open() {
        return (node.ready() || node.resizing()) && !node.cordoned();
    }

    boolean holdsDatabase() {
        return node.pods().stream()
                .map(PodView::labels)
                .anyMatch(labels -> !Collections.disjoint(labels.keySet(), DATABASE_LABELS)
                        || labels.getOrDefault("app.kubernetes.io/name", "").matches("postgres(ql)?(-ha)?"));
    }

    boolean beingMeasured() {
        return node.pods().stream().anyMatch(pod -> pod.labels().containsKey(BENCHMARK_LABEL));
    }

    boolean measuredByAnother(String namespace, String benchmark) {
        return node.pods().stream()
                .filter(pod -> pod.labels().containsKey(BENCHMARK_LABEL))
                .anyMatch(pod -> !pod.namespace().equals(namespace)
                        || !benchmark.equals(pod.labels().get(BENCHMARK_LABEL)));
    }
}
