package io.hugepg.controller.cluster;

import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.controller.backup.BackupStatus;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.drill.DrillJob;
import io.hugepg.core.drill.DrillPlan;
import io.hugepg.core.health.PoolerHealth;
import io.hugepg.core.health.ReadyNotes;
import io.hugepg.core.health.StandbyHealth;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.observed.StandbyReport;
import io.hugepg.core.plan.operation.Operations;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import io.hugepg.kube.Labels;
import io.hugepg.kube.fleet.Fleet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders what a reconcile has found as a cluster's status. */
final class ClusterStatus {
    private final Fleet fleet;

    ClusterStatus(Fleet fleet) {
        this.fleet = fleet;
    }

    PostgresClusterStatus render(
            PostgresCluster resource,
            Snapshot seen,
            Plan plan,
            BackupPlan backup,
            DrillPlan drill,
            List<StatusCondition> findings) {
        PostgresClusterStatus old = resource.getStatus();
        long generation = resource.getMetadata().getGeneration();
        List<PostgresClusterStatus.Instance> instances = plan.ledger().members().keySet().stream()
                .map(name -> instance(seen, plan.ledger(), name))
                .toList();
        return new PostgresClusterStatus(
                generation,
                seen.primary().orElse(null),
                (int) instances.stream()
                        .filter(PostgresClusterStatus.Instance::ready)
                        .count(),
                Labels.CLUSTER + "=" + seen.name(),
                plan.ledger().pins().image(),
                plan.goal().map(ClusterStatus::hugePages).orElse(old.hugePages()),
                instances,
                logins(plan.ledger()),
                plan.ledger()
                        .archive()
                        .map(archive -> BackupStatus.render(seen.uid(), archive, backup, drill.history(), old))
                        .orElse(null),
                slots(seen),
                Operations.report(seen, plan.ledger())
                        .map(report ->
                                new PostgresClusterStatus.Operation(report.kind(), report.phase(), report.progress()))
                        .or(() -> drill.running().map(ClusterStatus::drill))
                        .orElse(null),
                plan.ledger().pooler().map(spec -> pooler(spec, seen.pooler())).orElse(null),
                StandbyHealth.follows(plan.ledger()) ? standby(StandbyHealth.report(seen, plan.ledger())) : null,
                Conditions.of(findings, old.conditions(), generation));
    }

    /** The current status, with its conditions replaced. */
    static PostgresClusterStatus withFindings(
            PostgresCluster resource, boolean observed, List<StatusCondition> findings) {
        PostgresClusterStatus old = resource.getStatus();
        long generation = resource.getMetadata().getGeneration();
        return new PostgresClusterStatus(
                observed ? generation : old.observedGeneration(),
                old.primary(),
                old.readyInstances(),
                old.selector(),
                old.image(),
                old.hugePages(),
                old.instances(),
                old.roles(),
                old.backup(),
                old.slots(),
                old.operation(),
                old.pooler(),
                old.standby(),
                Conditions.of(findings, old.conditions(), generation));
    }

    private static PostgresClusterStatus.Standby standby(Optional<StandbyReport> report) {
        return new PostgresClusterStatus.Standby(
                report.filter(StandbyReport::streaming).isPresent(),
                report.map(StandbyReport::lagBytes).orElse(null),
                report.map(StandbyReport::lagSeconds).orElse(null));
    }

    private static String role(ServerState.Running server) {
        if (!(server.role() instanceof ServerState.Primary primary)) {
            return "replica";
        }
        return primary.follows() ? "standby" : "primary";
    }

    private static PostgresClusterStatus.Pooler pooler(PoolerSpec spec, PoolerView seen) {
        return new PostgresClusterStatus.Pooler(
                spec.mode().name(),
                spec.instances(),
                (int) seen.pods().stream().filter(PoolerView.Pod::takesClients).count(),
                seen.deployment().map(deployment -> deployment.shape().image()).orElse(null),
                seen.pods().stream()
                        .map(pod -> new PostgresClusterStatus.PoolerPod(
                                pod.name(),
                                pod.node().orElse(null),
                                PoolerHealth.state(pod),
                                pod.report().map(PoolerView.Report::clients).orElse(null),
                                pod.report().map(PoolerView.Report::waiting).orElse(null),
                                pod.report().map(PoolerView.Report::share).orElse(null)))
                        .toList());
    }

    private static List<PostgresClusterStatus.Login> logins(Ledger ledger) {
        return Stream.ofNullable(ledger.acceptedSpec())
                .flatMap(declared -> declared.access().logins().entrySet().stream())
                .map(login -> new PostgresClusterStatus.Login(
                        login.getKey(), login.getValue().secret()))
                .toList();
    }

    private static @Nullable List<PostgresClusterStatus.Slot> slots(Snapshot seen) {
        List<PostgresClusterStatus.Slot> slots = ReplicationSlot.mostPressing(seen.userSlots()).stream()
                .map(slot -> new PostgresClusterStatus.Slot(
                        slot.name(), slot.logical() ? "logical" : "physical", slot.active(), slot.retained(), (int)
                                (100 * slot.capUsed())))
                .toList();
        return slots.isEmpty() ? null : slots;
    }

    private static PostgresClusterStatus.Operation drill(DrillJob job) {
        return job.state() instanceof DrillJob.Working working
                ? new PostgresClusterStatus.Operation(
                        "Drill",
                        working.restored() ? "Checking" : "Restoring",
                        "The drill is " + working.progress() + ".")
                : new PostgresClusterStatus.Operation("Drill", "Waiting", "Waiting for the drill's pod to start.");
    }

    private static PostgresClusterStatus.HugePages hugePages(Plan.Goal goal) {
        Optional<HugePages> pages = Optional.ofNullable(goal.shape().pages());
        return new PostgresClusterStatus.HugePages(
                pages.map(found -> found.size().toString()).orElse(null),
                pages.map(HugePages::count).orElse(null),
                goal.shape().segment().toString());
    }

    private PostgresClusterStatus.Instance instance(Snapshot seen, Ledger ledger, String name) {
        List<String> awaited = ReadyNotes.awaitsRestart(seen, ledger, name);
        Instance instance = seen.instance(name);
        Optional<String> node = instance.pod().flatMap(Instance.Pod::node);
        Optional<ServerState.Running> server = instance.running();
        return new PostgresClusterStatus.Instance(
                name,
                node.orElse(null),
                server.map(ClusterStatus::role).orElse(null),
                seen.healthy(name),
                node.flatMap(fleet::node)
                        .map(found -> found.getStatus().getNodeInfo().getKernelVersion())
                        .orElse(null),
                server.map(running -> running.pageSize().toString()).orElse(null),
                awaited.isEmpty() ? null : awaited,
                instance.warmth().orElse(null),
                server.flatMap(any -> instance.pod())
                        .map(pod -> new PostgresClusterStatus.QueryMemory(
                                pod.report().transparentHugePages(),
                                QueryMemory.parallel(pod.shape().settings())
                                        .map(Bytes::toString)
                                        .orElse(null)))
                        .orElse(null));
    }
}
