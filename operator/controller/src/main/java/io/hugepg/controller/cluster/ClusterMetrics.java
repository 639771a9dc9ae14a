package io.hugepg.controller.cluster;

import io.hugepg.api.Condition;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterSpec.HugePages;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.controller.backup.BackupStatus;
import io.hugepg.controller.runtime.ObjectGauges.Sample;
import io.hugepg.core.health.ClusterGauges;
import io.hugepg.core.ledger.PrimaryChanges;
import io.hugepg.core.observed.ImportReport;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import io.hugepg.kube.cluster.SpecReader;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A cluster's metrics. All come from its status and its ledger, so an operator restart resets none. */
final class ClusterMetrics {
    private static final String PREFIX = "hugepg.cluster.";

    private final List<Sample> samples = new ArrayList<>();
    private final PostgresCluster resource;
    private final PostgresClusterStatus status;
    private final Tags tags;

    private ClusterMetrics(PostgresCluster resource, PostgresClusterStatus status) {
        this.resource = resource;
        this.status = status;
        // Not "cluster", which many use for the Kubernetes cluster.
        this.tags = Tags.of(
                "namespace",
                resource.getMetadata().getNamespace(),
                "postgres_cluster",
                resource.getMetadata().getName());
    }

    /** {@code vitals} is empty if the reconcile could not observe the cluster. */
    static List<Sample> of(PostgresCluster resource, PostgresClusterStatus status, Optional<ClusterGauges> vitals) {
        ClusterMetrics metrics = new ClusterMetrics(resource, status);
        metrics.readiness();
        metrics.backups();
        metrics.drills();
        Optional.ofNullable(status.standby()).ifPresent(metrics::standby);
        metrics.redundancy();
        vitals.map(ClusterGauges::slots).ifPresent(metrics::slots);
        vitals.ifPresent(metrics::instances);
        vitals.map(ClusterGauges::primaryChanges).ifPresent(metrics::primaryChanges);
        vitals.flatMap(ClusterGauges::importing).ifPresent(metrics::importing);
        return metrics.samples;
    }

    private void readiness() {
        condition(StatusCondition.READY).ifPresent(ready -> {
            flag("ready", "1 if the cluster is Ready", holds(ready));
            add("state", "1, with the reason of Ready as a label", tags.and("reason", ready.reason()), 1);
        });
        flag(
                "stalled",
                "1 if only a change of the spec can help",
                condition(StatusCondition.STALLED).filter(ClusterMetrics::holds).isPresent());
        flag("paused", "1 if hibernated or suspended", SpecReader.mode(resource.getSpec()) != RunMode.RUNNING);
    }

    private void backups() {
        condition(StatusCondition.BACKUP_HEALTHY)
                .filter(health -> !health.status().equals("Unknown"))
                .ifPresent(health -> flag("backup.healthy", "1 if BackupHealthy is true, 0 if false", holds(health)));
        Optional.ofNullable(status.backup())
                .map(PostgresClusterStatus.Backup::lastBackupTime)
                .map(time -> Instant.parse(time).getEpochSecond())
                .ifPresent(time -> add("last.backup.timestamp.seconds", "When the newest backup ended", tags, time));
    }

    private void drills() {
        condition(StatusCondition.RESTORE_PROVEN).ifPresent(proven -> {
            if (!proven.status().equals("Unknown")) {
                flag("restore.proven", "1 if RestoreProven is true, 0 if false", holds(proven));
            }
            flag(
                    "drill.no.room",
                    "1 if the last drill found no room",
                    proven.reason().equals(Reason.NoRoom.name()));
        });
        BackupStatus.drills(status).last().ifPresent(drill -> {
            add(
                    "last.drill.timestamp.seconds",
                    "When the last drill ended",
                    tags,
                    drill.time().getEpochSecond());
            drill.restored()
                    .ifPresent(restored ->
                            add("last.drill.recovery.seconds", "How long its restore took", tags, restored.seconds()));
        });
    }

    private void standby(PostgresClusterStatus.Standby standby) {
        flag("standby", "1 for a standby", true);
        Optional.ofNullable(standby.lagBytes())
                .ifPresent(lag ->
                        add("standby.lag.bytes", "The source's WAL that a standby has yet to replay", tags, lag));
        Optional.ofNullable(standby.lagSeconds())
                .ifPresent(lag -> add(
                        "standby.lag.seconds", "The time since it last had all of a running source's WAL", tags, lag));
    }

    private void redundancy() {
        condition(StatusCondition.REDUNDANT)
                .filter(redundant -> !redundant.status().equals("Unknown"))
                .ifPresent(redundant -> add(
                        "redundant",
                        "1 if every acknowledged commit is on two instances",
                        tags.and("durability", resource.getSpec().durability().name()),
                        holds(redundant) ? 1 : 0));
        condition(StatusCondition.SLOTS_HEALTHY)
                .filter(health -> !health.status().equals("Unknown"))
                .ifPresent(health -> flag("slots.healthy", "1 if SlotsHealthy is true, 0 if false", holds(health)));
    }

    private void slots(List<ReplicationSlot> slots) {
        for (ReplicationSlot slot : ReplicationSlot.mostPressing(slots)) {
            Tags own = tags.and("slot", slot.name());
            add("slot.retained.bytes", "The WAL that a user's replication slot holds back", own, slot.retained());
            samples.add(new Sample(
                    PREFIX + "slot.cap.ratio",
                    "The share of max_slot_wal_keep_size that it has used",
                    own,
                    slot.capUsed()));
        }
    }

    private void instances(ClusterGauges vitals) {
        HugePages.Policy policy = Optional.ofNullable(resource.getSpec().hugePages())
                .map(HugePages::policy)
                .orElse(HugePages.Policy.Required);
        add("instances", "Instances that the cluster has", tags, vitals.instances());
        add("instances.ready", "Instances that take writes or stream", tags, vitals.ready());
        add(
                "instances.off.huge.pages",
                "Running instances on base pages",
                tags.and("policy", policy.name()),
                vitals.offHugePages());
        add("instances.exposed", "Instances exposed to the preemption regression", tags, vitals.exposed());
        vitals.warmth()
                .forEach((replica, percent) -> samples.add(new Sample(
                        PREFIX + "warmth.ratio",
                        "The share of the primary's hot blocks that a replica has in its buffers",
                        tags.and("replica", replica),
                        percent / 100.0)));
        flag("writable", "1 if a primary takes writes", vitals.writable());
        flag("rollout.blocked", "1 if a rollout or a rebuild cannot go on", vitals.rolloutBlocked());
    }

    private void importing(ImportReport report) {
        Optional.ofNullable(report.lagBytes())
                .ifPresent(
                        lag -> add("import.lag.bytes", "The source's WAL that an import has yet to apply", tags, lag));
        Optional.ofNullable(report.retainedBytes())
                .ifPresent(kept ->
                        add("import.retained.bytes", "The WAL that the source keeps for an import", tags, kept));
    }

    private void primaryChanges(PrimaryChanges changes) {
        samples.add(Sample.counter(PREFIX + "failovers", "Unplanned changes of primary", tags, changes.failovers()));
        samples.add(Sample.counter(PREFIX + "switchovers", "Planned changes of primary", tags, changes.switchovers()));
    }

    private Optional<Condition> condition(String type) {
        return Conditions.find(status.conditions(), type);
    }

    private static boolean holds(Condition condition) {
        return condition.status().equals("True");
    }

    private void flag(String name, String description, boolean value) {
        add(name, description, tags, value ? 1 : 0);
    }

    private void add(String name, String description, Tags own, long value) {
        samples.add(new Sample(PREFIX + name, description, own, (double) value));
    }
}
