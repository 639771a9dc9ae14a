package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.UpgradeCheck;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.goal.Collations;
import io.hugepg.core.plan.goal.MajorVersions;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.goal.ShapeFactory;
import io.hugepg.core.plan.step.HelperJob;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** All that must be well before an upgrade stops anything. */
public final class UpgradeChecks {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);
    private static final Duration STAYS_GOOD = Duration.ofMinutes(10);

    /** The Job whose failure is the operation's cause. It stays on show while the Job runs again. */
    private static final String FAILED_JOB = "failedJob";

    static final String BLOCKED = "blocked";

    private UpgradeChecks() {}

    /** Deletes the Jobs once nothing waits for them. */
    public static void tidy(PlanBuilder draft) {
        if (draft.ledger()
                .operations()
                .ofKind(UpgradeOperation.KIND)
                .filter(state -> state.isIn(UpgradeOperation.Phase.Checking))
                .isEmpty()) {
            dropAllBut(draft, "");
        }
    }

    /** Empty if the upgrade can go ahead now, and else the state with what it waits for. */
    static Optional<OperationState> pending(PlanBuilder draft, OperationState state, RolloutTarget target) {
        Optional<ShapeFactory> sized = target.otherVersion(draft);
        if (sized.isEmpty()) {
            return waits(state, false, "Asking the new version for its shared memory size.");
        }
        ShapeFactory factory = sized.get();
        Optional<Problem> mismatch = MajorVersions.mismatch(factory);
        if (mismatch.isPresent()) {
            return waits(state, true, mismatch.get().toString());
        }
        Optional<Progress> collations = Collations.hold(draft, factory);
        if (collations.orElse(null) instanceof Progress.Unsettled hold) {
            return waits(state, !(hold instanceof Progress.Working), hold.message());
        }
        if (!settled(draft, target)) {
            return waits(state, false, "Waiting for every instance to be healthy, and for other changes to end.");
        }
        List<String> primaryFirst = draft.members().stream()
                .sorted(DisruptionGate.order(draft.seen).reversed())
                .toList();
        if (PodLayout.of(draft, factory, target.size(), primaryFirst).fit() instanceof Fit.Short lacking) {
            return waits(
                    state,
                    true,
                    "The new version does not fit. "
                            + lacking.shortage()
                                    .explain(
                                            Optional.of(target.spec().settings().sharedBuffers())));
        }
        return rehearsal(draft, state, factory);
    }

    private static Optional<OperationState> rehearsal(PlanBuilder draft, OperationState state, ShapeFactory factory) {
        Instance.Pod primary =
                draft.seen.instance(draft.seen.primary().orElseThrow()).pod().orElseThrow();
        HelperJob job = new HelperJob.RehearseUpgrade(
                factory.request(),
                draft.member(draft.seen.primary().orElseThrow()).shape().pullSecrets(),
                primary.shape(),
                primary.node().orElseThrow(),
                draft.members().size() == 1);
        UpgradeCheck check = draft.seen.references().upgradeChecks().get(job.name());
        dropAllBut(draft, job.name());
        if (check == null) {
            draft.then(new Step.RunJob(job));
        } else if (check.state() != UpgradeCheck.State.RUNNING) {
            boolean passed = check.state() == UpgradeCheck.State.PASSED;
            if (check.age().compareTo(passed ? STAYS_GOOD : PAUSE_AFTER_FAILURE) > 0) {
                draft.then(new Step.DeleteJob(job.name()));
            } else if (passed) {
                return Optional.empty();
            }
            if (!passed) {
                return waits(state, true, check.message() + " The check is repeated.")
                        .map(next -> next.with(FAILED_JOB, job.name()));
            }
        }
        return state.detail(FAILED_JOB).equals(job.name())
                ? Optional.of(state)
                : waits(
                        state,
                        false,
                        ("Rehearsing the upgrade on a copy of the schema. " + (check == null ? "" : check.message()))
                                .strip());
    }

    private static boolean settled(PlanBuilder draft, RolloutTarget target) {
        PatroniConfig config = draft.config();
        return draft.seen.primary().isPresent()
                && draft.ledger().operations().states().size() == 1
                && draft.ledger().changes().leaving().isEmpty()
                && draft.members().size() == target.spec().instances()
                && (draft.members().size() > 1 || draft.ledger().archive().isPresent())
                && config.ceiling().equals(target.clusterWide().capacity())
                && draft.members().stream()
                        .allMatch(name -> DisruptionGate.inSync(draft, name)
                                && !DisruptionGate.mustMove(draft, name)
                                && target.satisfies(
                                        target.last(),
                                        draft.seen
                                                .instance(name)
                                                .pod()
                                                .orElseThrow()
                                                .shape())
                                && draft.seen
                                        .instance(name)
                                        .running()
                                        .filter(server -> server.mark().equals(config.mark())
                                                && server.clusterWide().equals(target.clusterWide()))
                                        .isPresent());
    }

    private static Optional<OperationState> waits(OperationState state, boolean forUser, String words) {
        return Optional.of(state.with(VersionChange.CAUSE, words)
                .with(BLOCKED, forUser ? "yes" : "")
                .with(FAILED_JOB, ""));
    }

    private static void dropAllBut(PlanBuilder draft, String wanted) {
        draft.seen.references().upgradeChecks().keySet().stream()
                .filter(name -> !name.equals(wanted))
                .sorted()
                .forEach(name -> draft.then(new Step.DeleteJob(name)));
    }
}
