package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.api.PostgresBackup;
import io.hugepg.api.PostgresCluster;
import io.hugepg.controller.backup.BackupPass;
import io.hugepg.controller.backup.BackupStatus;
import io.hugepg.controller.backup.DrillPass;
import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.UserFiles;
import io.hugepg.controller.manifest.DrillManifest;
import io.hugepg.controller.pki.Certificates;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.postgres.Granting;
import io.hugepg.controller.postgres.Logins;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import io.hugepg.kube.cluster.LedgerStore;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLContext;

/** What the phases of one reconcile share. */
record ReconcileContext(
        PostgresCluster resource,
        Names names,
        OwnedObjects owned,
        LedgerStore ledger,
        Secrets secrets,
        UserFiles files,
        Optional<SSLContext> tls) {

    Certificates certificates() {
        return new Certificates(names, secrets);
    }

    Logins logins() {
        return new Logins(names, secrets);
    }

    /** Empty until the ledger declares roles, and each has its Secret. */
    Optional<Granting> granting(Optional<Ledger> known) {
        Optional<String> poolerPassword =
                known.flatMap(Ledger::pooler).flatMap(any -> certificates().poolerPassword());
        return known.map(Ledger::acceptedSpec)
                .map(accepted -> known.get().importing().isPresent() ? accepted.withoutAccess() : accepted)
                .filter(accepted -> accepted.pooler() == null || poolerPassword.isPresent())
                .flatMap(accepted -> logins().passwords(accepted.access())
                        .map(passwords -> new Granting(
                                accepted, passwords, poolerPassword, known.get().onOneImage(), files)));
    }

    List<Pod> poolerPods() {
        return poolersAmong(owned.all(Pod.class));
    }

    /** A pod that has ended has given up its address. */
    static List<Pod> poolersAmong(List<Pod> pods) {
        return pods.stream()
                .filter(pod -> pod.getMetadata().getLabels().containsKey(Labels.POOLER_OF)
                        && !Set.of("Failed", "Succeeded")
                                .contains(Objects.toString(pod.getStatus().getPhase())))
                .sorted(Comparator.comparing(pod -> pod.getMetadata().getName()))
                .toList();
    }

    Optional<Pod> podOf(String instance) {
        return owned.named(Pod.class, Instance.podOf(instance));
    }

    /** The instance must have been seen running in this reconcile. */
    Endpoint endpointOf(String instance) {
        return new Endpoint(podOf(instance).orElseThrow().getStatus().getPodIP(), tls.orElseThrow());
    }

    BackupPass.Subject backupSubject(Snapshot seen, Ledger planned) {
        return new BackupPass.Subject(
                names,
                seen,
                planned.archive(),
                seen.primary().filter(any -> !seen.follows()).map(this::endpointOf),
                secrets,
                owned.all(PostgresBackup.class),
                BackupStatus.drills(resource.getStatus()));
    }

    DrillPass.Subject drillSubject(Snapshot seen, Ledger planned) {
        return new DrillPass.Subject(
                names,
                seen,
                planned,
                resource.getStatus(),
                owned.named(Job.class, DrillManifest.name(names)),
                owned.all(Pod.class));
    }
}
