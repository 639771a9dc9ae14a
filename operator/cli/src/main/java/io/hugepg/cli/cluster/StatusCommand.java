package io.hugepg.cli.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Output;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Table;
import io.hugepg.cli.command.Terminal;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One screen for a cluster, or a line for each. */
@Command(name = "status", description = "Shows a cluster's instances, lag, pages, conditions and backups.")
public final class StatusCommand extends Subcommand {
    @Mixin
    private final Output output = new Output();

    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "CLUSTER",
            description = "Without one, a line for each cluster.")
    private @Nullable String name;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Lists the clusters of every namespace.")
    private boolean allNamespaces;

    /** The JSON for one cluster. Lag is in bytes of WAL, by replica, as Patroni last reported it. */
    record Entry(
            String namespace, String name, boolean ready, PostgresClusterStatus status, Map<String, Long> lagBytes) {}

    @Override
    public Integer call() {
        if (name != null && allNamespaces) {
            throw new Refusal("A cluster cannot be named with -A. Use -n.");
        }
        Clusters clusters = new Clusters(kube());
        List<PostgresCluster> found = name == null ? clusters.list(allNamespaces) : List.of(clusters.require(name));
        Map<String, Long> positions = positions();
        List<Entry> entries =
                found.stream().map(cluster -> entry(cluster, positions)).toList();
        output.print(out(), Map.of("clusters", entries), () -> {
            if (name == null) {
                list(entries);
            } else {
                show(entries.get(0));
            }
        });
        return entries.stream()
                        .allMatch(entry -> entry.ready()
                                || Conditions.hasReason(
                                        entry.status().conditions(), StatusCondition.READY, Reason.Hibernated))
                ? Exit.OK
                : Exit.FINDINGS;
    }

    /** By {@code NAMESPACE/INSTANCE}. */
    private Map<String, Long> positions() {
        var pods = kube().client().pods();
        Map<String, Long> positions = new HashMap<>();
        for (Pod pod : (allNamespaces
                        ? pods.inAnyNamespace().withLabel(Labels.INSTANCE)
                        : pods.inNamespace(kube().namespace()).withLabel(Labels.INSTANCE))
                .list()
                .getItems()) {
            ObjectMeta meta = pod.getMetadata();
            Json.read(meta.getAnnotations().get("status"), JsonNode.class)
                    .map(member -> member.path("xlog_location"))
                    .filter(JsonNode::isNumber)
                    .ifPresent(position -> positions.put(
                            meta.getNamespace() + "/" + meta.getLabels().get(Labels.INSTANCE), position.asLong()));
        }
        return positions;
    }

    private static Entry entry(PostgresCluster cluster, Map<String, Long> positions) {
        ObjectMeta meta = cluster.getMetadata();
        PostgresClusterStatus status = cluster.getStatus();
        Long end = positions.get(meta.getNamespace() + "/" + status.primary());
        Map<String, Long> lag = new TreeMap<>();
        for (PostgresClusterStatus.Instance instance : Clusters.instances(cluster)) {
            Long own = positions.get(meta.getNamespace() + "/" + instance.name());
            if (end != null && own != null && "replica".equals(instance.role())) {
                lag.put(instance.name(), Math.max(0, end - own));
            }
        }
        return new Entry(
                meta.getNamespace(),
                meta.getName(),
                status.observedGeneration() == meta.getGeneration()
                        && Conditions.holds(status.conditions(), StatusCondition.READY),
                status,
                lag);
    }

    private void list(List<Entry> entries) {
        if (entries.isEmpty()) {
            err().println("There is no PostgresCluster"
                    + (allNamespaces ? "." : " in the namespace " + kube().namespace() + "."));
            return;
        }
        Table table = new Table("NAMESPACE", "NAME", "STATUS", "PRIMARY", "AVAILABLE", "PAGES", "IN USE", "BACKUPS");
        entries.forEach(entry -> table.row(
                entry.namespace(),
                entry.name(),
                reason(entry, StatusCondition.READY),
                entry.status().primary(),
                entry.status().readyInstances(),
                pages(entry.status()),
                reason(entry, StatusCondition.HUGE_PAGES_ACTIVE),
                reason(entry, StatusCondition.BACKUP_HEALTHY)));
        table.print(out());
    }

    private void show(Entry entry) {
        PostgresClusterStatus status = entry.status();
        out().println(entry.namespace() + "/" + entry.name() + ": " + Clusters.standing(status.conditions()));
        Optional.ofNullable(status.operation())
                .ifPresent(operation -> out().println("Operation: "
                        + Terminal.plain(operation.kind() + ", " + operation.phase() + ". " + operation.progress())));
        Optional.ofNullable(status.hugePages())
                .ifPresent(pages -> out().println("Pages:   " + pages(status) + " each, for " + pages.sharedMemory()
                        + " of shared memory"));
        Optional.ofNullable(status.standby())
                .filter(standby -> standby.lagSeconds() != null)
                .ifPresent(standby -> out().println("Standby: " + standby.lagSeconds() + " s behind "
                        + (standby.streaming()
                                ? "its source"
                                : "what its source is seen to have, which may leave out WAL that is not archived")
                        + (standby.lagBytes() == null
                                ? ""
                                : ", with " + (standby.lagBytes() >> 20) + " MiB of WAL to replay")));
        out().println("Backups: "
                + Optional.ofNullable(status.backup())
                        .map(backup -> backup.lastBackup() == null
                                ? "none yet"
                                : "last " + backup.lastBackup() + "; recoverable from " + backup.recoverableFrom()
                                        + " to " + backup.recoverableTo())
                        .orElse(status.standby() == null ? "not configured" : "none of its own until it is promoted"));
        out().println();
        Table instances =
                new Table("INSTANCE", "ROLE", "READY", "LAG", "WARMTH", "PAGE SIZE", "QUERY PAGES", "NODE", "KERNEL");
        Stream.ofNullable(status.instances())
                .flatMap(List::stream)
                .forEach(instance -> instances.row(
                        instance.name(),
                        instance.role(),
                        instance.ready() ? Terminal.good("yes") : Terminal.bad("no"),
                        Optional.ofNullable(entry.lagBytes().get(instance.name()))
                                .map(bytes -> (bytes + 1023) / 1024 + "Ki")
                                .orElse(null),
                        instance.warmth() == null ? null : instance.warmth() + "%",
                        instance.pageSize(),
                        queryPages(instance.queryMemory()),
                        instance.node(),
                        instance.kernel()));
        instances.print(out());
        out().println();
        Optional.ofNullable(status.pooler()).ifPresent(this::show);
        Table conditions = new Table("CONDITION", "STATUS", "REASON", "MESSAGE");
        Stream.ofNullable(status.conditions())
                .flatMap(List::stream)
                .filter(condition -> !List.of(StatusCondition.RECONCILING, StatusCondition.STALLED)
                        .contains(condition.type()))
                .forEach(condition -> conditions.row(
                        condition.type(),
                        condition.status(),
                        reason(entry, condition.type()),
                        condition.type().equals(StatusCondition.READY) ? "" : Terminal.plain(condition.message())));
        conditions.print(out());
    }

    private void show(PostgresClusterStatus.Pooler pooler) {
        out().println("Pooler:  " + pooler.readyInstances() + " of " + pooler.instances() + " pods ready, in "
                + Terminal.plain(pooler.mode()) + " mode");
        Table pods = new Table("POD", "STATE", "CLIENTS", "WAITING", "SERVER LIMIT", "NODE");
        pooler.pods()
                .forEach(pod ->
                        pods.row(pod.name(), pod.state(), pod.clients(), pod.waiting(), pod.serverLimit(), pod.node()));
        pods.print(out());
        out().println();
    }

    private static @Nullable String queryPages(PostgresClusterStatus.@Nullable QueryMemory memory) {
        return memory == null
                ? null
                : (memory.transparentHugePages() ? "transparent" : "base")
                        + (memory.parallel() == null ? "" : "+" + memory.parallel());
    }

    private static String pages(PostgresClusterStatus status) {
        return Optional.ofNullable(status.hugePages())
                .map(pages -> pages.pages() == null ? "none" : pages.pages() + "×" + pages.size())
                .orElse("");
    }

    private static String reason(Entry entry, String type) {
        return Conditions.find(entry.status().conditions(), type)
                .map(condition -> {
                    if (condition.status().equals("Unknown")) {
                        return Terminal.doubtful(condition.reason());
                    }
                    return condition.status().equals("True") != type.equals(StatusCondition.PREEMPTION_EXPOSED)
                            ? Terminal.good(condition.reason())
                            : Terminal.bad(condition.reason());
                })
                .orElse("");
    }
}
