package io.hugepg.controller.cluster;

import io.hugepg.api.Condition;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.kubernetes.Statuses;
import io.hugepg.controller.node.Inspections;
import io.hugepg.controller.runtime.ObjectGauges;
import io.hugepg.core.backup.Archive;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.Ledger;
import io.hugepg.core.cluster.Server;
import io.hugepg.core.cluster.Snapshot;
import io.hugepg.core.health.Assessment;
import io.hugepg.core.health.Finding;
import io.hugepg.core.health.Finding.Truth;
import io.hugepg.core.health.Vitals;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.plan.Plan;
import io.hugepg.kube.Labels;
import io.hugepg.kube.fleet.Fleet;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a cluster's metrics, its status if that has changed, and an Event for each turn that a person should know of. */
@Singleton
final class Reporter {
    private final Statuses statuses;
    private final Events events;
    private final Fleet fleet;
    private final ObjectGauges gauges;
    private final Inspections inspections;

    Reporter(Statuses statuses, Events events, Fleet fleet, Inspections inspections, ObjectGauges gauges) {
        this.gauges = gauges;
        this.inspections = inspections;
        this.statuses = statuses;
        this.events = events;
        this.fleet = fleet;
    }

    /** Returns whether the stored status was already right. */
    boolean report(PostgresCluster resource, Snapshot seen, Plan plan, Assessment assessment, BackupPlan backup) {
        List<Finding> findings = Stream.concat(assessment.findings().stream(), Stream.of(backup.health()))
                .toList();
        seen.instances().stream()
                .filter(instance -> instance.running().isPresent())
                .forEach(instance ->
                        inspections.pagesMapped(instance.pod().orElseThrow().uid()));
        Optional<PostgresClusterStatus> old = Optional.ofNullable(resource.getStatus());
        List<Condition> oldConditions =
                old.map(PostgresClusterStatus::conditions).orElse(List.of());
        long generation = resource.getMetadata().getGeneration();
        List<PostgresClusterStatus.Instance> instances = plan.ledger().members().keySet().stream()
                .map(name -> instance(seen, name))
                .toList();
        PostgresClusterStatus status = new PostgresClusterStatus(
                generation,
                seen.primary().orElse(null),
                (int) instances.stream()
                        .filter(PostgresClusterStatus.Instance::ready)
                        .count(),
                Labels.CLUSTER + "=" + seen.name(),
                plan.ledger().pins().image(),
                plan.goal()
                        .map(Reporter::hugePages)
                        .or(() -> old.map(PostgresClusterStatus::hugePages))
                        .orElse(null),
                instances,
                logins(plan.ledger()),
                plan.ledger()
                        .archive()
                        .map(archive -> backup(archive, backup, old.map(PostgresClusterStatus::backup)))
                        .orElse(null),
                Statuses.conditions(findings, oldConditions, generation));
        Vitals vitals = Vitals.of(seen, plan.ledger(), assessment.overall());
        gauges.publish(resource, ClusterMetrics.of(resource, status, Optional.of(vitals)));
        if (old.equals(Optional.of(status))) {
            return true;
        }
        if (statuses.replace(resource, status)) {
            findings.forEach(finding -> announce(resource, finding, Statuses.find(oldConditions, finding.type())));
        }
        return false;
    }

    /** Says that a pass could not even observe the cluster. */
    void reportFailure(PostgresCluster resource, String message) {
        PostgresClusterStatus old = resource.getStatus();
        long generation = resource.getMetadata().getGeneration();
        List<Finding> findings = List.of(
                new Finding(Finding.READY, Truth.Unknown, "OperatorError", message),
                new Finding(Finding.RECONCILING, Truth.True, "OperatorError", message));
        PostgresClusterStatus status = new PostgresClusterStatus(
                generation,
                old.primary(),
                old.readyInstances(),
                old.selector(),
                old.image(),
                old.hugePages(),
                old.instances(),
                old.roles(),
                old.backup(),
                Statuses.conditions(findings, old.conditions(), generation));
        gauges.publish(resource, ClusterMetrics.of(resource, status, Optional.empty()));
        if (!status.equals(old)) {
            statuses.replace(resource, status);
        }
    }

    private void announce(PostgresCluster resource, Finding finding, Optional<Condition> before) {
        boolean turned = before.stream()
                .noneMatch(old -> old.status().equals(finding.truth().name())
                        && old.reason().equals(finding.reason()));
        if (!turned && before.stream().anyMatch(old -> old.message().equals(finding.message()))) {
            return;
        }
        if (finding.type().equals(Finding.SCHEDULABLE) && finding.truth() == Truth.False) {
            events.warning(resource, "Unschedulable", finding.message());
        } else if (finding.type().equals(Finding.STALLED) && finding.truth() == Truth.True) {
            events.warning(resource, finding.reason(), finding.message());
        } else if (turned && finding.type().equals(Finding.READY) && finding.truth() == Truth.True) {
            events.normal(resource, finding.reason(), finding.message());
        } else if (turned && (finding.reason().equals("FellBack") || failedBackup(finding))) {
            events.warning(resource, finding.reason(), finding.message());
        }
    }

    private static boolean failedBackup(Finding finding) {
        return finding.type().equals(Finding.BACKUP_HEALTHY)
                && finding.truth() == Truth.False
                && !finding.reason().equals("NoBackupYet");
    }

    private static List<PostgresClusterStatus.Login> logins(Ledger ledger) {
        return Stream.ofNullable(ledger.declared())
                .flatMap(declared -> declared.access().logins().entrySet().stream())
                .map(login -> new PostgresClusterStatus.Login(
                        login.getKey(), login.getValue().secret()))
                .toList();
    }

    /** While the repository cannot be read, what was last known of it stands. */
    private static PostgresClusterStatus.Backup backup(
            Archive archive, BackupPlan plan, Optional<PostgresClusterStatus.Backup> old) {
        String path = archive.policy().repository().path();
        return plan.window()
                .map(window -> new PostgresClusterStatus.Backup(
                        path,
                        archive.stanza(),
                        window.last().label(),
                        window.last().stop().toString(),
                        window.from().toString(),
                        window.to().toString()))
                .or(() -> old.filter(known -> known.stanza().equals(archive.stanza())
                        && !plan.health().reason().equals("NoBackupYet")))
                .orElse(new PostgresClusterStatus.Backup(path, archive.stanza(), null, null, null, null));
    }

    private static PostgresClusterStatus.HugePages hugePages(Plan.Goal goal) {
        Optional<HugePages> pages = Optional.ofNullable(goal.shape().pages());
        return new PostgresClusterStatus.HugePages(
                pages.map(found -> found.size().toString()).orElse(null),
                pages.map(HugePages::count).orElse(null),
                goal.shape().segment().toString());
    }

    private PostgresClusterStatus.Instance instance(Snapshot seen, String name) {
        Instance instance = seen.instance(name);
        Optional<String> node = instance.pod().flatMap(Instance.Pod::node);
        Optional<Server.Running> server = instance.running();
        return new PostgresClusterStatus.Instance(
                name,
                node.orElse(null),
                server.map(running -> running.role() instanceof Server.Primary ? "primary" : "replica")
                        .orElse(null),
                seen.healthy(name),
                node.flatMap(fleet::node)
                        .map(found -> found.getStatus().getNodeInfo().getKernelVersion())
                        .orElse(null),
                server.map(running -> running.pageSize().toString()).orElse(null));
    }
}
