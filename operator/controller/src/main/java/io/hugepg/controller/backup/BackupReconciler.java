package io.hugepg.controller.backup;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.api.PostgresBackup;
import io.hugepg.api.PostgresCluster;
import io.hugepg.core.backup.BackupRequest;
import io.hugepg.core.status.Reason;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Duration;

/** Reports a PostgresBackup whose cluster does not exist. The cluster's reconcile does everything else. */
@ControllerConfiguration(name = "postgresbackup")
public class BackupReconciler implements Reconciler<PostgresBackup> {
    private static final Duration AGAIN = Duration.ofMinutes(1);

    private final KubernetesClient client;
    private final BackupResources resources;

    BackupReconciler(KubernetesClient client, BackupResources resources) {
        this.client = client;
        this.resources = resources;
    }

    @Override
    public UpdateControl<PostgresBackup> reconcile(PostgresBackup resource, Context<PostgresBackup> context) {
        BackupRequest.State state = BackupResources.read(resource).state();
        if (!state.open()) {
            return UpdateControl.noUpdate();
        }
        String cluster = resource.getSpec().cluster();
        BackupRequest.State orphaned = BackupRequest.State.pending(
                Reason.ClusterNotFound,
                "There is no PostgresCluster " + cluster + " in this namespace. The backup starts when there is.");
        if (!state.equals(orphaned)
                && client.resources(PostgresCluster.class)
                                .inNamespace(resource.getMetadata().getNamespace())
                                .withName(cluster)
                                .get()
                        == null) {
            resources.store(resource, orphaned);
        }
        return UpdateControl.<PostgresBackup>noUpdate().rescheduleAfter(AGAIN);
    }
}
