package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.controller.kubernetes.Deletions;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.node.Inspections;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.controller.postgres.Granting;
import io.hugepg.controller.postgres.MaintenanceSql;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.operation.PrewarmResult;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.step.StepFailures;
import io.hugepg.core.status.Progress;
import io.hugepg.kube.Json;
import io.hugepg.kube.NameClash;
import io.hugepg.kube.Names;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Carries out a plan's steps. */
@Singleton
final class StepExecutor {
    private static final Logger LOG = Logger.getLogger(StepExecutor.class);
    private static final int CONFLICT = 409;
    private static final int INVALID = 422;

    private final KubernetesClient client;
    private final Renderer renderer;
    private final SizingJobs sizingJobs;
    private final Deletions deletions;
    private final Inspections inspections;
    private final Events events;
    private final BackgroundTasks errands;

    StepExecutor(
            KubernetesClient client,
            Renderer renderer,
            SizingJobs sizingJobs,
            Deletions deletions,
            Inspections inspections,
            Events events,
            BackgroundTasks errands) {
        this.errands = errands;
        this.client = client;
        this.renderer = renderer;
        this.sizingJobs = sizingJobs;
        this.deletions = deletions;
        this.inspections = inspections;
        this.events = events;
    }

    /** Returns the plan's progress, or what stopped it; empty if the snapshot proved stale. */
    Optional<Progress> execute(ReconcileContext pass, Snapshot seen, Plan plan) {
        try {
            List<String> refusals = List.of();
            for (Step step : plan.steps()) {
                if (step instanceof Step.GrantAccess grant) {
                    refusals = grantAccess(pass, plan.ledger(), grant);
                } else {
                    run(pass, seen, step);
                }
            }
            return Optional.of(StepFailures.access(plan.progress(), refusals));
        } catch (StaleSnapshot e) {
            return Optional.empty();
        } catch (NameClash clash) {
            return Optional.of(StepFailures.nameClash(Objects.toString(clash.getMessage())));
        } catch (SQLException e) {
            LOG.warnf("%s: SQL failed with state %s", pass.names(), e.getSQLState());
            return Optional.of(StepFailures.sql(Objects.toString(e.getSQLState())));
        } catch (KubernetesClientException e) {
            if (e.getCode() == CONFLICT) {
                return Optional.empty();
            }
            if (e.getStatus() == null) {
                throw e;
            }
            return Optional.of(
                    StepFailures.apiServer(e.getCode() == INVALID, e.getStatus().getMessage()));
        }
    }

    private void run(ReconcileContext pass, Snapshot seen, Step step) {
        if (step instanceof Step.Store store) {
            pass.ledger().write(store.ledger());
        } else if (step instanceof Step.Render render) {
            renderer.render(pass, seen, render);
        } else if (step instanceof Step.ForgetPatroni) {
            forgetPatroni(pass);
        } else if (step instanceof Step.StartSizing start) {
            sizingJobs.start(
                    pass, start.request(), start.pullSecrets(), seen.site().limits());
        } else if (step instanceof Step.DropSizing drop) {
            sizingJobs.drop(pass, drop.key());
        } else if (step instanceof Step.DropPendingPod drop) {
            pass.podOf(drop.instance()).ifPresent(deletions::ifUnchanged);
        } else if (step instanceof Step.AbandonPod abandon) {
            pass.podOf(abandon.instance()).ifPresent(deletions::atOnce);
        } else if (step instanceof Step.DropClaim drop) {
            pass.owned().named(PersistentVolumeClaim.class, drop.instance()).ifPresent(deletions::ifUnchanged);
        } else if (step instanceof Step.ReplacePod replace) {
            pass.podOf(replace.instance()).ifPresent(deletions::ifSame);
            events.normal(
                    pass.resource(), "ReplacingPod", "Replacing " + replace.instance() + ": " + replace.why() + ".");
        } else if (step instanceof Step.GrowClaim grow) {
            growClaim(pass, grow);
        } else if (step instanceof Step.Retire retire) {
            pass.owned().named(StatefulSet.class, retire.instance()).ifPresent(deletions::ifSame);
        } else if (step instanceof Step.Warm warm) {
            errands.warm(
                    pass,
                    warm,
                    PrewarmResult.limit(seen.instance(warm.replica())
                            .pod()
                            .orElseThrow()
                            .shape()
                            .sharedBuffers()));
        } else if (step instanceof Step.Switchover switchover) {
            errands.switchover(pass, switchover);
        } else if (step instanceof Step.Restart restart) {
            errands.restart(pass, restart, seen.leads(restart.instance()));
        } else if (step instanceof Step.Reload reload) {
            errands.reload(pass, reload);
        } else if (step instanceof Step.StartKeeper start) {
            errands.inBackground(pass, start.instance(), MaintenanceSql::startKeeper);
        } else if (step instanceof Step.DropSlot drop) {
            errands.inBackground(pass, drop.instance(), session -> MaintenanceSql.dropSlot(session, drop.slot()));
        } else if (step instanceof Step.NameSuccessor name) {
            annotatePatroni(pass, PatroniState.SYNC, PatroniState.naming(name.instance(), name.record()));
            if (!name.record()) {
                annotatePatroni(
                        pass,
                        PatroniState.FAILOVER,
                        Collections.singletonMap("member", Instance.podOf(name.instance())));
            }
        } else if (step instanceof Step.ForgetSuccessor) {
            annotatePatroni(pass, PatroniState.SYNC, Collections.singletonMap(PatroniState.SUCCESSOR, null));
        } else if (step instanceof Step.AllowInitdb) {
            annotatePatroni(pass, PatroniState.CONFIG, Collections.singletonMap(PatroniState.INITIALIZE, null));
        } else if (step instanceof Step.Announce notice) {
            events.announce(pass.resource(), notice);

        } else if (step instanceof Step.Reinspect reinspect) {
            inspections.pagesFailed(reinspect.node(), reinspect.podUid());
        } else {
            throw new IllegalArgumentException("no such step: " + step);
        }
    }

    /** Returns what Postgres refused. */
    private static List<String> grantAccess(ReconcileContext pass, Ledger ledger, Step.GrantAccess grant)
            throws SQLException {
        Optional<Granting> granting = pass.granting(Optional.of(ledger));
        return granting.isEmpty() ? List.of() : granting.get().apply(pass.endpointOf(grant.primary()));
    }

    private void growClaim(ReconcileContext pass, Step.GrowClaim grow) {
        Object request = Map.of(
                "spec",
                Map.of(
                        "resources",
                        Map.of("requests", Map.of("storage", grow.size().toString()))));
        client.persistentVolumeClaims()
                .inNamespace(pass.names().namespace())
                .withName(grow.instance())
                .patch(PatchContext.of(PatchType.JSON_MERGE), Json.write(request));
    }

    /** Fails with a conflict if the ConfigMap is no longer as it was observed. A null value removes its key. */
    private void annotatePatroni(ReconcileContext pass, String key, Map<String, @Nullable String> annotations) {
        pass.owned()
                .named(ConfigMap.class, pass.names().patroniState(key))
                .ifPresent(map -> client.resource(map)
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

    private void forgetPatroni(ReconcileContext pass) {
        Names names = pass.names();
        boolean claimsExist = !client.persistentVolumeClaims()
                .inNamespace(names.namespace())
                .withLabels(InstanceLabels.ofCluster(names.cluster()))
                .list()
                .getItems()
                .isEmpty();
        if (claimsExist) {
            throw new StaleSnapshot();
        }
        PatroniState.KEYS.forEach(key ->
                pass.owned().named(ConfigMap.class, names.patroniState(key)).ifPresent(deletions::ifSame));
    }

    /** The cluster is no longer as it was observed, so the pass starts again. */
    private static final class StaleSnapshot extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
