package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.kubernetes.model.annotation.LabelSelector;
import io.fabric8.kubernetes.model.annotation.StatusReplicas;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operator has observed of a cluster. */
public record PostgresClusterStatus(
        @Default("-1") @JsonPropertyDescription("The generation of the spec that this describes; -1 before the first.")
        long observedGeneration,

        @JsonPropertyDescription("The instance that takes writes, or that leads a standby.") @Nullable
        String primary,

        @StatusReplicas @JsonPropertyDescription("How many instances take writes or stream from the primary.")
        int readyInstances,

        @LabelSelector @JsonPropertyDescription("The label selector of the cluster's pods.") @Nullable
        String selector,

        @JsonPropertyDescription("The image that the cluster is meant to run.") @Nullable
        String image,

        @JsonPropertyDescription("What each instance needs. Set once the size is known, even if nothing fits.")
        @Nullable
        HugePages hugePages,

        @JsonPropertyDescription("Each instance, as observed.") @Nullable
        List<Instance> instances,

        @JsonPropertyDescription("The roles that can connect, and their Secrets.") @Nullable
        List<Login> roles,

        @JsonPropertyDescription("Where backups go, and what can be restored.") @Nullable
        Backup backup,

        @JsonPropertyDescription("The replication slots that users have made on the primary, up to 100.") @Nullable
        List<Slot> slots,

        @JsonPropertyDescription("The long operation under way, if there is one.") @Nullable
        Operation operation,

        @JsonPropertyDescription("The pooler, if there is one.") @Nullable
        Pooler pooler,

        @JsonPropertyDescription("How far a standby is behind its source.") @Nullable
        Standby standby,

        @JsonPropertyDescription(
                "Ready, Reconciling, Stalled, Schedulable, HugePagesActive, PreemptionExposed, Redundant, SlotsHealthy, BackupHealthy, RestoreProven, Imported and Following.")
        @Nullable
        List<Condition> conditions) {

    /** What each instance needs. */
    public record HugePages(
            @JsonPropertyDescription("The huge page size. Absent under the Disabled policy.") @Nullable
            String size,

            @JsonPropertyDescription("Huge pages requested by each instance.") @Nullable
            Long pages,

            @JsonPropertyDescription("The shared memory segment, as Postgres computed it.")
            String sharedMemory) {}

    /** A role that can connect. */
    public record Login(
            @JsonPropertyDescription("The role's name.") String name,

            @JsonPropertyDescription("Its connection Secret.")
            String secret) {}

    /** Where backups go, and what can be restored. */
    public record Backup(
            @JsonPropertyDescription("The folder in the repository, for spec.restore.repository.path.")
            String path,

            @JsonPropertyDescription("This database's own part of that folder, for spec.restore.stanza.")
            String stanza,

            @JsonPropertyDescription("The label of the newest backup.") @Nullable
            String lastBackup,

            @JsonPropertyDescription("When that ended.") @Nullable
            String lastBackupTime,

            @JsonPropertyDescription("The earliest time that can be restored.") @Nullable
            String recoverableFrom,

            @JsonPropertyDescription("The latest time that can be restored.") @Nullable
            String recoverableTo,

            @JsonPropertyDescription("The last drill that came to a result.") @Nullable
            Drill lastDrill,

            @JsonPropertyDescription("A later drill that found no room, or was cut short.") @Nullable
            PostponedDrill postponedDrill,

            @JsonPropertyDescription("The last value of the annotation hugepg.io/drill that has been answered.")
            @Nullable
            String drillRequest,

            @JsonPropertyDescription(
                    "The stanzas that this cluster, or an earlier one of its name, has left in the path.")
            @Nullable
            List<OldStanza> oldStanzas) {}

    /** The result of a drill. */
    public record Drill(
            @JsonPropertyDescription("When it ended.") String time,

            @JsonPropertyDescription("Whether the backup restored, and passed every check.")
            boolean passed,

            @JsonPropertyDescription("The time of the last commit that it restored.") @Nullable
            String restoredTo,

            @JsonPropertyDescription(
                    "The time to recover: copying the backup and replaying its WAL, without the checks.")
            @Nullable
            Long seconds,

            @JsonPropertyDescription("The stanza that it restored from.")
            String stanza,

            @JsonPropertyDescription("The label of the backup that it restored.") @Nullable
            String backup,

            @JsonPropertyDescription("Why it failed.") @Nullable
            String failure) {}

    /** A drill that came to no result. */
    public record PostponedDrill(
            @JsonPropertyDescription("When it was given up.")
            String time,

            @JsonPropertyDescription("Why.") String cause) {}

    /** A stanza that is no longer written to. */
    public record OldStanza(
            @JsonPropertyDescription("Its name, for spec.restore.stanza.")
            String name,

            @JsonPropertyDescription("The size of its backups and its WAL.")
            long storedBytes,

            @JsonPropertyDescription("When it was last written to.")
            String lastWriteTime,

            @JsonPropertyDescription("Whether retention will remove it. If not, it may be another database's.")
            boolean expires) {}

    /** One instance. */
    public record Instance(
            @JsonPropertyDescription("The instance's name. Its pod is NAME-0.")
            String name,

            @JsonPropertyDescription("The node that its pod is on.") @Nullable
            String node,

            @JsonPropertyDescription("primary, standby (the leader of one) or replica, while Postgres answers.")
            @Nullable
            String role,

            @JsonPropertyDescription("Whether it takes writes or streams from the primary.")
            boolean ready,

            @JsonPropertyDescription("The node's kernel release.") @Nullable
            String kernel,

            @JsonPropertyDescription("The page size of its shared memory, read from the running process.") @Nullable
            String pageSize,

            @JsonPropertyDescription("What it gets only with its next pod.") @Nullable
            List<String> awaitsRestart,

            @JsonPropertyDescription(
                    "Of a replica: the percentage of the primary's hot blocks that are in its buffers.")
            @Nullable
            Integer warmth,

            @JsonPropertyDescription("The huge pages that its queries get, while Postgres answers.") @Nullable
            QueryMemory queryMemory) {}

    /** The huge pages that an instance's queries get, beside its buffers. */
    public record QueryMemory(
            @JsonPropertyDescription("Whether sorts and hash tables get transparent huge pages.")
            boolean transparentHugePages,

            @JsonPropertyDescription("The part of its shared memory that is kept for parallel queries.") @Nullable
            String parallel) {}

    /** A replication slot of a user's. */
    public record Slot(
            @JsonPropertyDescription("The slot's name.") String name,
            @JsonPropertyDescription("logical or physical.") String type,

            @JsonPropertyDescription("Whether a reader is connected.")
            boolean active,

            @JsonPropertyDescription("The WAL that it holds back, in bytes.")
            long retainedBytes,

            @JsonPropertyDescription("How much of max_slot_wal_keep_size that is. At 100 the slot is lost.")
            int capPercent) {}

    /** How far a standby is behind its source. */
    public record Standby(
            @JsonPropertyDescription("Whether WAL arrives by streaming, rather than from the repository.")
            boolean streaming,

            @JsonPropertyDescription("The WAL that the source is seen to have, and this cluster has not replayed.")
            @Nullable
            Long lagBytes,

            @JsonPropertyDescription("The time since it last had all that a running source was seen to have.") @Nullable
            Long lagSeconds) {}

    /** Work in phases. */
    public record Operation(
            @JsonPropertyDescription("What it is, such as Restore, Import, Upgrade, Switchover or Rebuild.")
            String kind,

            @JsonPropertyDescription("The phase that it is in.")
            String phase,

            @JsonPropertyDescription("How far it has got, as a sentence for people.")
            String progress) {}

    /** The pooler. */
    public record Pooler(
            @JsonPropertyDescription("Transaction or Session.")
            String mode,

            @JsonPropertyDescription("How many pods it should have.")
            int instances,

            @JsonPropertyDescription("How many take clients.")
            int readyInstances,

            @JsonPropertyDescription("The image of its pods.") @Nullable
            String image,

            @JsonPropertyDescription("Each pod, as last observed.")
            List<PoolerPod> pods) {}

    /** One pod of the pooler. */
    public record PoolerPod(
            @JsonPropertyDescription("The pod's name.") String name,
            @JsonPropertyDescription("Its node.") @Nullable String node,

            @JsonPropertyDescription("Serving, Paused, NoPrimary, Starting, Draining or Unreachable.")
            String state,

            @JsonPropertyDescription("Its clients.") @Nullable
            Integer clients,

            @JsonPropertyDescription("Those of them that wait for a server connection.") @Nullable
            Integer waiting,

            @JsonPropertyDescription("Its share of max_connections.") @Nullable
            Integer serverLimit) {}
}
