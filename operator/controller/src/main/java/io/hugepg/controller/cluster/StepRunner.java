package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.controller.kubernetes.Deletions;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.node.Inspections;
import io.hugepg.controller.patroni.MemberStatus;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.controller.postgres.Granting;
import io.hugepg.controller.postgres.MaintenanceSql;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.operation.PrewarmResult;
import io.hugepg.core.plan.step.Pause;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.step.StepHandler;
import io.hugepg.core.status.Occurrence;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.cluster.InstanceReader;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out the steps of one reconcile. */
final class StepRunner implements StepHandler {
    /** The services that the steps use. */
    @Singleton
    record Services(
            KubernetesClient client,
            Renderer renderer,
            PoolerRenderer poolers,
            HelperJobs jobs,
            DataOwnership ownership,
            Deletions deletions,
            Inspections inspections,
            Events events,
            BackgroundTasks tasks,
            Warmer warmer,
            Surveyor surveyor) {}

    private final Services use;
    private final ReconcileContext pass;
    private final Snapshot seen;
    private final Ledger ledger;
    private List<String> accessRefusals = List.of();

    StepRunner(Services services, ReconcileContext pass, Snapshot seen, Ledger ledger) {
        this.use = services;
        this.pass = pass;
        this.seen = seen;
        this.ledger = ledger;
    }

    /** The roles and databases that Postgres refused. */
    List<String> accessRefusals() {
        return accessRefusals;
    }

    @Override
    public void store(Step.Store step) {
        pass.ledger().write(step.ledger(), pass.names().metadata());
    }

    @Override
    public void render(Step.Render step) {
        use.renderer.render(pass, seen, step);
    }

    @Override
    public void renderServices(Step.RenderServices step) {
        use.renderer.renderServices(pass, step);
    }

    @Override
    public void renderPooler(Step.RenderPooler step) {
        use.poolers.render(pass, seen, step.ledger());
    }

    @Override
    public void setOwnership(Step.SetOwnership step) {
        use.ownership.set(pass, step);
    }

    @Override
    public void runJob(Step.RunJob step) {
        use.jobs.run(pass, step.job(), seen.site().limits());
    }

    @Override
    public void deleteJob(Step.DeleteJob step) {
        use.jobs.delete(pass, step.name());
    }

    @Override
    public void dropPendingPod(Step.DropPendingPod step) {
        pass.podOf(step.instance()).ifPresent(use.deletions::ifUnchanged);
    }

    @Override
    public void abandonPod(Step.AbandonPod step) {
        pass.podOf(step.instance()).ifPresent(use.deletions::atOnce);
    }

    @Override
    public void replacePod(Step.ReplacePod step) {
        if (step.pause() == Pause.NONE) {
            deletePod(step);
        } else {
            use.tasks.replaceUnderPause(pass, step, () -> deletePod(step));
        }
    }

    private void deletePod(Step.ReplacePod step) {
        pass.podOf(step.instance()).ifPresent(use.deletions::ifSame);
        use.events.normal(
                pass.resource(), Occurrence.ReplacingPod, "Replacing " + step.instance() + ": " + step.why() + ".");
    }

    @Override
    public void dropClaim(Step.DropClaim step) {
        // The WAL claim goes first, because a rebuild moves on once the data claim is gone.
        List<PersistentVolumeClaim> claims = Stream.of(Instance.walClaimOf(step.instance()), step.instance())
                .flatMap(name -> pass.owned().named(PersistentVolumeClaim.class, name).stream())
                .filter(claim -> !claim.isMarkedForDeletion())
                .toList();
        if (!claims.isEmpty() && seen.instance(step.instance()).placed().isPresent()) {
            // An admission policy may protect a claim, and then the pod must not be restarted again and again.
            claims.forEach(claim -> use.client.resource(claim).dryRun().delete());
            replacePod(new Step.ReplacePod(step.instance(), "it is being rebuilt"));
        }
        claims.forEach(use.deletions::ifUnchanged);
    }

    @Override
    public void dropUnboundWalClaim(Step.DropUnboundWalClaim step) {
        pass.owned()
                .named(PersistentVolumeClaim.class, Instance.walClaimOf(step.instance()))
                .ifPresent(use.deletions::ifUnchanged);
    }

    @Override
    public void surveyCatalogs(Step.SurveyCatalogs step) {
        use.surveyor.start(pass, step);
    }

    @Override
    public void growClaim(Step.GrowClaim step) {
        Object request = Map.of(
                "spec",
                Map.of(
                        "resources",
                        Map.of("requests", Map.of("storage", step.size().toString()))));
        use.client
                .persistentVolumeClaims()
                .inNamespace(pass.names().namespace())
                .withName(step.claim())
                .patch(PatchContext.of(PatchType.JSON_MERGE), Json.write(request));
    }

    @Override
    public void retire(Step.Retire step) {
        pass.owned().named(StatefulSet.class, step.instance()).ifPresent(use.deletions::ifSame);
    }

    @Override
    public void warm(Step.Warm step) {
        PodShape shape = seen.instance(step.replica()).pod().orElseThrow().shape();
        use.warmer.start(pass, step, PrewarmResult.limit(shape.sharedBuffers()));
    }

    @Override
    public void switchover(Step.Switchover step) {
        use.tasks.switchover(pass, step);
    }

    @Override
    public void restart(Step.Restart step) {
        String leading = seen.follows() ? MemberStatus.STANDBY_LEADER : "primary";
        use.tasks.restart(pass, step, seen.isPrimary(step.instance()) ? leading : "replica");
    }

    @Override
    public void reload(Step.Reload step) {
        use.tasks.reload(pass, step);
    }

    @Override
    public void grantAccess(Step.GrantAccess step) {
        Optional<Granting> granting = pass.granting(Optional.of(ledger));
        try {
            accessRefusals = granting.isEmpty() ? List.of() : granting.get().apply(pass.endpointOf(step.primary()));
        } catch (SQLException e) {
            throw new SqlFailure(Objects.toString(e.getSQLState()));
        }
    }

    @Override
    public void startKeeper(Step.StartKeeper step) {
        use.tasks.inBackground(pass, step.instance(), MaintenanceSql::startKeeper);
    }

    @Override
    public void dropSlot(Step.DropSlot step) {
        use.tasks.inBackground(pass, step.instance(), session -> MaintenanceSql.dropSlot(session, step.slot()));
    }

    @Override
    public void nameSuccessor(Step.NameSuccessor step) {
        annotatePatroni(PatroniState.SYNC, PatroniState.naming(step.instance(), step.record()));
        if (!step.record()) {
            annotatePatroni(PatroniState.FAILOVER, Collections.singletonMap("member", Instance.podOf(step.instance())));
        }
    }

    @Override
    public void reserveLead(Step.ReserveLead step) {
        annotatePatroni(PatroniState.SYNC, PatroniState.naming(step.instance(), false));
    }

    @Override
    public void resetPatroni(Step.ResetPatroni step) {
        PatroniState.reset(step.instance()).forEach(this::annotatePatroni);
    }

    @Override
    public void forgetSuccessor(Step.ForgetSuccessor step) {
        annotatePatroni(PatroniState.SYNC, Collections.singletonMap(PatroniState.SUCCESSOR, null));
    }

    @Override
    public void allowInitdb(Step.AllowInitdb step) {
        annotatePatroni(PatroniState.CONFIG, Collections.singletonMap(PatroniState.INITIALIZE, null));
    }

    @Override
    public void recordEvent(Step.RecordEvent step) {
        use.events.announce(pass.resource(), step);
    }

    @Override
    public void reinspect(Step.Reinspect step) {
        use.inspections.pagesFailed(step.node(), step.podUid());
    }

    /** Fails with a conflict if the ConfigMap is no longer as it was observed. A null value removes its key. */
    private void annotatePatroni(String key, Map<String, @Nullable String> annotations) {
        pass.owned()
                .named(ConfigMap.class, pass.names().patroniState(key))
                .ifPresent(map -> use.client
                        .resource(map)
                        .patch(
                                PatchContext.of(PatchType.JSON_MERGE),
                                Json.write(Map.of(
                                        "metadata",
                                        Map.of(
                                                "resourceVersion",
                                                map.getMetadata().getResourceVersion(),
                                                "annotations",
                                                annotations)))));
    }

    @Override
    public void forgetPatroni(Step.ForgetPatroni step) {
        Names names = pass.names();
        boolean claimsExist = use
                .client
                .persistentVolumeClaims()
                .inNamespace(names.namespace())
                .withLabels(InstanceLabels.ofCluster(names.cluster()))
                .list()
                .getItems()
                .stream()
                .anyMatch(InstanceReader::holdsData);
        if (claimsExist) {
            throw new StaleSnapshot();
        }
        PatroniState.KEYS.forEach(key ->
                pass.owned().named(ConfigMap.class, names.patroniState(key)).ifPresent(use.deletions::ifSame));
    }

    /** The cluster has changed since it was observed, so the reconcile starts again. */
    static final class StaleSnapshot extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** A statement failed. The message is only its SQLSTATE, as a server's own may quote a password. */
    static final class SqlFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        SqlFailure(String state) {
            super(state);
        }
    }
}
