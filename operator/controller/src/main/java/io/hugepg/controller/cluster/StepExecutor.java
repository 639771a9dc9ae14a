package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.step.StepFailures;
import io.hugepg.core.status.Progress;
import io.hugepg.kube.NameClash;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Runs a plan's steps in order, and says what stopped them. */
@Singleton
final class StepExecutor {
    private static final Logger LOG = Logger.getLogger(StepExecutor.class);
    private static final int CONFLICT = 409;
    private static final int INVALID = 422;

    private final StepRunner.Services services;

    StepExecutor(StepRunner.Services services) {
        this.services = services;
    }

    /** Returns the plan's progress, or the failure that stopped it. Empty if the snapshot turned out to be stale. */
    Optional<Progress> execute(ReconcileContext pass, Snapshot seen, Plan plan) {
        StepRunner runner = new StepRunner(services, pass, seen, plan.ledger());
        Optional<Progress> failure = Optional.empty();
        boolean stale = false;
        for (Step step : plan.steps()) {
            try {
                if ((failure.isEmpty() && !stale) || step.runsAfterFailure()) {
                    Optional<Progress> own = attempt(pass, step, runner);
                    failure = failure.or(() -> own);
                }
            } catch (StepRunner.StaleSnapshot e) {
                stale = true;
            }
        }
        return stale
                ? Optional.empty()
                : failure.or(() -> Optional.of(StepFailures.access(plan.progress(), runner.accessRefusals())));
    }

    /** Returns why the step failed, if it did. */
    private static Optional<Progress> attempt(ReconcileContext pass, Step step, StepRunner runner) {
        try {
            step.accept(runner);
            return Optional.empty();
        } catch (NameClash clash) {
            return Optional.of(StepFailures.nameClash(Objects.toString(clash.getMessage())));
        } catch (StepRunner.SqlFailure e) {
            LOG.warnf("%s: SQL failed with state %s", pass.names(), e.getMessage());
            return Optional.of(StepFailures.sql(Objects.toString(e.getMessage())));
        } catch (KubernetesClientException e) {
            if (e.getCode() == CONFLICT) {
                throw new StepRunner.StaleSnapshot();
            }
            if (e.getStatus() == null) {
                throw e;
            }
            return Optional.of(
                    StepFailures.apiServer(e.getCode() == INVALID, e.getStatus().getMessage()));
        }
    }
}
