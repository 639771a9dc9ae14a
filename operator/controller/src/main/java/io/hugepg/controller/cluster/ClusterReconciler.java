package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.PostgresCluster;
import io.hugepg.controller.backup.BackupPass;
import io.hugepg.controller.backup.DrillPass;
import io.hugepg.controller.runtime.ObjectGauges;
import io.hugepg.controller.runtime.PassFailures;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.drill.DrillPlan;
import io.hugepg.core.health.ClusterConditions;
import io.hugepg.core.health.ClusterHealth;
import io.hugepg.core.health.RequeueDelay;
import io.hugepg.core.health.ResyncSchedule;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.Planner;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.status.Progress;
import io.hugepg.kube.Names;
import io.hugepg.kube.fleet.Fleet;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Reconciles one cluster: observe, plan, execute, report. A reconcile never waits, and always schedules the next. */
@ControllerConfiguration(
        name = ClusterReconciler.NAME,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = Watches.SpecOrAnnotations.class, informerListLimit = Fleet.PAGE))
public class ClusterReconciler implements Reconciler<PostgresCluster> {
    static final String NAME = "postgrescluster";
    private static final Logger LOG = Logger.getLogger(ClusterReconciler.class);

    private final ClusterObserver observer;
    private final StepExecutor executor;
    private final Reporter reporter;
    private final Fleet fleet;
    private final BackupPass backups;
    private final DrillPass drills;
    private final DataOwnership kept;
    private final ObjectGauges gauges;
    private final Counter failures;

    ClusterReconciler(
            ClusterObserver observer,
            StepExecutor executor,
            Reporter reporter,
            Fleet fleet,
            BackupPass backups,
            DrillPass drills,
            DataOwnership kept,
            ObjectGauges gauges,
            PassFailures failures) {
        this.gauges = gauges;
        this.backups = backups;
        this.drills = drills;
        this.kept = kept;
        this.failures = failures.counter(NAME);
        this.observer = observer;
        this.executor = executor;
        this.reporter = reporter;
        this.fleet = fleet;
    }

    @Override
    public List<EventSource<?, PostgresCluster>> prepareEventSources(EventSourceContext<PostgresCluster> context) {
        return Watches.all(context, fleet, gauges);
    }

    @Override
    public UpdateControl<PostgresCluster> reconcile(PostgresCluster resource, Context<PostgresCluster> context) {
        if (resource.isMarkedForDeletion()) {
            return UpdateControl.noUpdate();
        }
        return UpdateControl.<PostgresCluster>noUpdate().rescheduleAfter(guarded(resource, context));
    }

    /** Catches every failure, because the SDK stops retrying after five. */
    private Duration guarded(PostgresCluster resource, Context<PostgresCluster> context) {
        boolean retained = false;
        try {
            retained = kept.retain(resource);
            return reconcileOnce(resource, context);
        } catch (RuntimeException e) {
            failures.increment();
            LOG.errorf(e, "Reconciling %s failed", Names.of(resource));
            try {
                reporter.reportFailure(resource, retained, e);
            } catch (KubernetesClientException unreported) {
                LOG.warnf("That failure is not in its status: %s", unreported.getMessage());
            }
            return RequeueDelay.AFTER_FAILURE;
        }
    }

    private Duration reconcileOnce(PostgresCluster resource, Context<PostgresCluster> context) {
        ReconcileContext pass = observer.begin(resource, context);
        Snapshot seen = observer.observe(pass);
        Plan plan = Planner.plan(seen);
        Optional<Progress> progress = executor.execute(pass, seen, plan);
        if (progress.isEmpty()) {
            return RequeueDelay.AT_ONCE;
        }

        BackupPlan backup = backups.run(pass.backupSubject(seen, plan.ledger()));
        DrillPlan drill = drills.run(pass.drillSubject(seen, plan.ledger()), backup);
        ClusterHealth assessment = ClusterConditions.assess(seen, plan, progress.get());
        boolean alreadyReported = reporter.report(resource, seen, plan, assessment, backup, drill);
        Duration untilTurn =
                new ResyncSchedule((int) context.getPrimaryCache().keys().count()).untilTurn(seen.uid(), Instant.now());
        return alreadyReported
                ? RequeueDelay.after(assessment.overall(), backup.busy() || drill.busy(), untilTurn)
                : RequeueDelay.SOON;
    }
}
