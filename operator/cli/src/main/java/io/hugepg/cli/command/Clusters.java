package io.hugepg.cli.command;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.api.Condition;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The PostgresClusters in the chosen namespace. */
public final class Clusters {
    private final Kube kube;

    public Clusters(Kube kube) {
        this.kube = kube;
    }

    public List<PostgresCluster> list(boolean allNamespaces) {
        var all = kube.client().resources(PostgresCluster.class);
        return (allNamespaces
                        ? all.inAnyNamespace().list()
                        : all.inNamespace(kube.namespace()).list())
                .getItems();
    }

    /** By its name, which may be written as kubectl prints it: {@code hpg/NAME}. */
    public PostgresCluster require(String typed) {
        String name = typed.substring(typed.lastIndexOf('/') + 1);
        PostgresCluster found = name.matches("[-a-z0-9]+")
                ? kube.client()
                        .resources(PostgresCluster.class)
                        .inNamespace(kube.namespace())
                        .withName(name)
                        .get()
                : null;
        if (found != null) {
            return found;
        }
        String others = list(false).stream()
                .map(cluster -> cluster.getMetadata().getName())
                .collect(Collectors.joining(", "));
        throw new Refusal("There is no PostgresCluster " + name + " in the namespace " + kube.namespace() + ". "
                + (others.isEmpty() ? "kubectl hugepg status -A lists all." : "It has: " + others + "."));
    }

    public List<Pod> pods(PostgresCluster cluster) {
        return kube.client()
                .pods()
                .inNamespace(cluster.getMetadata().getNamespace())
                .withLabels(InstanceLabels.ofCluster(cluster.getMetadata().getName()))
                .list()
                .getItems();
    }

    public static List<PostgresClusterStatus.Instance> instances(PostgresCluster cluster) {
        return Objects.requireNonNullElse(cluster.getStatus().instances(), List.of());
    }

    /** An instance, given by its name, its pod's, or its number. */
    public static String instance(PostgresCluster cluster, String typed) {
        String name = ActionAnnotations.instanceIn(typed, cluster.getMetadata().getName());
        List<String> names = instances(cluster).stream()
                .map(PostgresClusterStatus.Instance::name)
                .toList();
        if (!names.contains(name)) {
            throw new Refusal(typed + " is none of the instances: " + String.join(", ", names) + ".");
        }
        return name;
    }

    /** The message of {@code Ready}. */
    public static String standing(@Nullable List<Condition> conditions) {
        return Terminal.plain(Conditions.find(conditions, StatusCondition.READY)
                .map(Condition::message)
                .orElse("The operator has not seen it yet."));
    }
}
