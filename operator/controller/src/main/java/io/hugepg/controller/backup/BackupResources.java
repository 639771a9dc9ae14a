package io.hugepg.controller.backup;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.Condition;
import io.hugepg.api.PostgresBackup;
import io.hugepg.api.PostgresBackupSpec;
import io.hugepg.api.PostgresBackupStatus;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.kubernetes.Statuses;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.backup.BackupRequest;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import io.hugepg.kube.Names;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** Reads and writes PostgresBackups. */
@Singleton
final class BackupResources {
    private static final String SCHEDULED = "hugepg.io/scheduled";

    private final KubernetesClient client;
    private final Statuses statuses;
    private final Events events;

    BackupResources(KubernetesClient client, Statuses statuses, Events events) {
        this.client = client;
        this.statuses = statuses;
        this.events = events;
    }

    static BackupRequest read(PostgresBackup resource) {
        ObjectMeta meta = resource.getMetadata();
        return new BackupRequest(
                meta.getName(),
                meta.getUid(),
                resource.getSpec().type() == PostgresBackupSpec.Type.Full,
                meta.getLabels().containsKey(SCHEDULED),
                Instant.parse(meta.getCreationTimestamp()),
                state(resource.getStatus()));
    }

    /** False if the resource has changed since it was read. */
    boolean store(PostgresBackup resource, BackupRequest.State state) {
        Optional<BackupRequest.Stored> stored = state.stored();
        long generation = resource.getMetadata().getGeneration();
        boolean written = statuses.replace(
                resource,
                new PostgresBackupStatus(
                        generation,
                        state.phase().name(),
                        stored.map(BackupRequest.Stored::stanza).orElse(null),
                        stored.map(BackupRequest.Stored::label).orElse(null),
                        state.finished().map(Instant::toString).orElse(null),
                        stored.map(BackupRequest.Stored::bytes).orElse(null),
                        Conditions.of(state.findings(), resource.getStatus().conditions(), generation)));
        if (written && state.phase() == BackupRequest.Phase.Failed) {
            events.warning(resource, state.reason(), state.message());
        }
        return written;
    }

    /** Returns the API server's message if it refuses, as for a quota or a terminating namespace. */
    Optional<String> create(Names names, BackupPlan.Ask ask) {
        PostgresBackup resource = new PostgresBackup();
        resource.setMetadata(
                names.owned(ask.name()).addToLabels(SCHEDULED, "true").build());
        resource.setSpec(new PostgresBackupSpec(
                names.cluster(), ask.full() ? PostgresBackupSpec.Type.Full : PostgresBackupSpec.Type.Incremental));
        try {
            if (client.resource(resource).get() == null) {
                client.resource(resource).create();
            }
            return Optional.empty();
        } catch (KubernetesClientException e) {
            return Optional.of(
                    Optional.ofNullable(e.getStatus()).orElseThrow(() -> e).getMessage());
        }
    }

    void delete(PostgresBackup resource) {
        client.resource(resource).delete();
    }

    private static BackupRequest.State state(PostgresBackupStatus status) {
        Optional<Condition> ready = Conditions.find(status.conditions(), StatusCondition.READY);
        String phase = status.phase();
        if (phase == null || ready.isEmpty()) {
            return BackupRequest.State.pending(Reason.Queued, "");
        }
        return new BackupRequest.State(
                BackupRequest.Phase.valueOf(phase),
                Reason.parse(ready.get().reason()).orElse(Reason.RepositoryError),
                ready.get().message(),
                Optional.ofNullable(status.finishedAt()).map(Instant::parse),
                Optional.ofNullable(status.backup())
                        .map(label -> new BackupRequest.Stored(
                                Objects.toString(status.stanza()),
                                label,
                                Objects.requireNonNullElse(status.storedBytes(), 0L))));
    }
}
