package io.hugepg.controller.backup;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.controller.kubernetes.Applier;
import io.hugepg.controller.kubernetes.Deletions;
import io.hugepg.controller.kubernetes.PodLogs;
import io.hugepg.controller.manifest.DrillManifest;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.drill.DrillJob;
import io.hugepg.core.drill.DrillOrder;
import io.hugepg.core.drill.DrillPlan;
import io.hugepg.core.drill.DrillPlanner;
import io.hugepg.core.drill.DrillTurns;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Labels;
import io.hugepg.kube.NameClash;
import io.hugepg.kube.Names;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The drills' part of a cluster's reconcile: observe, plan, execute. */
@Singleton
public final class DrillPass {
    private final KubernetesClient client;
    private final Applier applier;
    private final Deletions deletions;
    private final DrillTurns turns = new DrillTurns();

    DrillPass(KubernetesClient client, Applier applier, Deletions deletions) {
        this.client = client;
        this.applier = applier;
        this.deletions = deletions;
    }

    /** What the cluster's reconcile has observed. */
    public record Subject(
            Names names,
            Snapshot seen,
            Ledger ledger,
            PostgresClusterStatus status,
            Optional<Job> job,
            List<Pod> pods) {}

    public DrillPlan run(Subject subject, BackupPlan backups) {
        Snapshot seen = subject.seen();
        Optional<WalArchive> archive = subject.ledger().archive();
        Optional<DrillOrder> order = DrillOrder.of(seen, subject.ledger());
        DrillPlanner.Facts facts = new DrillPlanner.Facts(
                archive,
                order.isPresent()
                        && BackupStatus.hasBackup(
                                subject.status(), order.get().archive().stanza()),
                seen.mode(),
                DrillPlanner.request(seen, subject.ledger()),
                BackupStatus.drills(subject.status()),
                subject.job().map(job -> observe(job, subject.pods())),
                backups.busy(),
                seen.now());
        DrillPlan plan = DrillPlanner.plan(facts);
        if (plan.action() == DrillPlan.Action.REMOVE) {
            deletions.ifSame(subject.job().orElseThrow());
        } else if (plan.action() == DrillPlan.Action.START
                || (plan.action() == DrillPlan.Action.START_IN_TURN && turns.take(seen.now()))) {
            try {
                applier.createIfAbsent(
                        DrillManifest.render(
                                subject.names(),
                                order.orElseThrow(),
                                facts.request(),
                                seen.site().limits()),
                        Optional.empty(),
                        Labels.HELPER_OF);
            } catch (KubernetesClientException e) {
                if (e.getStatus() == null || !Set.of(400, 403, 422).contains(e.getCode())) {
                    throw e;
                }
                return DrillPlanner.refused(facts, Excerpt.message(e.getStatus().getMessage()));
            } catch (NameClash e) {
                return DrillPlanner.refused(facts, Objects.toString(e.getMessage()));
            }
        }
        return plan;
    }

    private DrillJob observe(Job job, List<Pod> pods) {
        Optional<Pod> pod =
                pods.stream().filter(found -> found.hasOwnerReferenceFor(job)).findFirst();
        return DrillObserver.read(job, pod, container -> PodLogs.end(client, pod.orElseThrow(), container));
    }
}
