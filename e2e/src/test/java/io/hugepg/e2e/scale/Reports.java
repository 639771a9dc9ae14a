package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.hugepg.api.Condition;
import io.hugepg.api.HugePageNode;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the operator says of the clusters and the nodes, as a watch shows it. */
final class Reports {
    private final SharedIndexInformer<PostgresCluster> clusters;
    private final SharedIndexInformer<HugePageNode> nodes;

    Reports(Api api) {
        clusters =
                api.client().resources(PostgresCluster.class).inAnyNamespace().inform();
        nodes = api.client().resources(HugePageNode.class).inform();
    }

    List<PostgresCluster> clusters() {
        return clusters.getStore().list();
    }

    long readyClusters() {
        return clusters().stream()
                .filter(cluster -> has(conditions(cluster), "Ready", "True"))
                .count();
    }

    /** Those that are healthy, if they have pages, and those that have a status, if not. */
    long reportedNodes() {
        return nodes.getStore().list().stream()
                .flatMap(node -> Stream.ofNullable(node.getStatus()))
                .filter(status -> status.pool().equals("general") || has(status.conditions(), "Healthy", "True"))
                .count();
    }

    /** Whether the cluster, as {@code NAMESPACE/NAME}, has the condition {@code Schedulable} with this status. */
    boolean schedulable(String key, String status) {
        return Stream.ofNullable(clusters.getStore().getByKey(key))
                .anyMatch(cluster -> has(conditions(cluster), "Schedulable", status));
    }

    /** Progress, with the reasons why clusters are not Ready. */
    @Override
    public String toString() {
        Map<String, Long> reasons = clusters().stream()
                .flatMap(cluster -> conditions(cluster).stream())
                .filter(condition -> condition.type().equals("Ready"))
                .collect(Collectors.groupingBy(Condition::reason, TreeMap::new, Collectors.counting()));
        return reportedNodes() + " nodes reported, clusters " + reasons;
    }

    private static List<Condition> conditions(PostgresCluster cluster) {
        return Optional.ofNullable(cluster.getStatus())
                .map(PostgresClusterStatus::conditions)
                .orElse(List.of());
    }

    private static boolean has(List<Condition> conditions, String type, String status) {
        return conditions.stream()
                .anyMatch(it -> it.type().equals(type) && it.status().equals(status));
    }
}
