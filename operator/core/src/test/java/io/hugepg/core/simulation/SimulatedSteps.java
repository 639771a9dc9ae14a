package io.hugepg.core.simulation;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.observed.CatalogSurvey;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.observed.UpgradeCheck;
import io.hugepg.core.plan.pooler.PoolerTarget;
import io.hugepg.core.plan.step.HelperJob;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.step.StepHandler;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ExtraMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What each step does to the world. */
final class SimulatedSteps implements StepHandler {
    private final World world;
    private final Kubernetes kubernetes;
    private final SimulatedOperator operator;
    private final Invariants invariants;

    SimulatedSteps(World world, Invariants invariants) {
        this.world = world;
        this.kubernetes = world.kubernetes;
        this.operator = world.operator;
        this.invariants = invariants;
    }

    @Override
    public void store(Step.Store step) {
        operator.ledger = Optional.of(step.ledger());
    }

    @Override
    public void render(Step.Render step) {
        Ledger ledger = step.ledger();
        Patronis patronis = world.patronis;
        invariants.permitPromoting(ledger);
        world.source.order = ledger.standby().orElse(null);
        if (patronis.config == null || !patronis.config.shared().equals(ledger.config())) {
            patronis.config =
                    new Patronis.Config(ledger.config(), ledger.config().mark());
        }
        patronis.importOrder = ledger.importing().orElse(null);
        String systemId = Objects.requireNonNullElse(ledger.database().systemId(), patronis.systemId);
        if (!systemId.equals(patronis.systemId)) {
            invariants.permitReplacing(systemId);
            patronis.systemId = systemId;
            patronis.walEnd = claims().map(claim -> claim.data)
                    .filter(data -> data != null && data.major == 18 && data.systemId.equals(systemId))
                    .mapToLong(data -> data.received)
                    .max()
                    .orElse(patronis.endOfOldVersion);
            patronis.parameterChanges.tailMap(patronis.walEnd, false).clear();
        }
        patronis.mayInitialize =
                ledger.identity().mayInitialize() && ledger.restoring().isEmpty();
        ledger.members().forEach((name, member) -> {
            Slot slot = kubernetes.slot(name);
            if (step.createClaims() && slot.claim == null) {
                kubernetes.createClaim(slot, ledger.storage());
            }
            if (slot.set == null) {
                slot.set = new Slot.StatefulSet();
            }
            slot.set.template = member.shape();
            slot.set.stopped = member.stopped();
            slot.set.restores = ledger.restoring().isPresent();
            slot.set.upgrades =
                    ledger.operations().detail(OperationState.UPGRADED_IMAGE).orElse(null);
        });
        LedgerMirror mirror = LedgerMirror.of(ledger);
        claims().forEach(claim -> claim.mirror = mirror);
        invariants.noteRebuilds(ledger);
        invariants.requestsCoverSegments();
    }

    @Override
    public void setOwnership(Step.SetOwnership step) {
        claims().forEach(claim -> claim.owned = step.owned());
    }

    @Override
    public void runJob(Step.RunJob step) {
        if (!(step.job() instanceof HelperJob.SizeSegment sizing)) {
            operator.rehearsals.put(step.job().name(), new UpgradeCheck(UpgradeCheck.State.RUNNING, "", Duration.ZERO));
            return;
        }
        SizingRequest request = sizing.request();
        operator.jobs.put(request.key(), new SizingOutcome.Waiting("The Job is running."));
        operator.unanswered.put(request.key(), request);
    }

    @Override
    public void deleteJob(Step.DeleteJob step) {
        operator.rehearsals.remove(step.name());
        operator.jobs.keySet().removeIf(key -> HelperJob.SizeSegment.nameOf(key).equals(step.name()));
    }

    @Override
    public void dropPendingPod(Step.DropPendingPod step) {
        kubernetes.deletePod(kubernetes.slot(step.instance()));
    }

    @Override
    public void replacePod(Step.ReplacePod step) {
        if (operator.pauses(step.pause())) {
            kubernetes.deletePod(kubernetes.slot(step.instance()));
        }
    }

    @Override
    public void dropClaim(Step.DropClaim step) {
        Slot slot = kubernetes.slot(step.instance());
        if (slot.placed()) {
            kubernetes.deletePod(slot);
        }
        slot.claim.deleting = true;
    }

    @Override
    public void growClaim(Step.GrowClaim step) {
        kubernetes.slot(step.claim()).claim.requested = new ClusterSpec.Storage(step.size(), "");
    }

    @Override
    public void retire(Step.Retire step) {
        Slot slot = kubernetes.slot(step.instance());
        slot.set = null;
        kubernetes.deletePod(slot);
    }

    @Override
    public void warm(Step.Warm step) {
        operator.warming.add(kubernetes.slot(step.replica()).pod.uid);
    }

    @Override
    public void switchover(Step.Switchover step) {
        if (operator.pauses(step.pause())) {
            world.patronis.candidate = kubernetes.slot(step.replica());
        } else {
            operator.warming.add(kubernetes.slot(step.replica()).pod.uid);
        }
    }

    @Override
    public void restart(Step.Restart step) {
        if (operator.pauses(step.pause())) {
            world.patronis.restart(kubernetes.slot(step.instance()));
        }
    }

    @Override
    public void reload(Step.Reload step) {
        kubernetes.slot(step.instance()).pod.missed = null;
    }

    @Override
    public void grantAccess(Step.GrantAccess step) {
        world.patronis.accessInPlace = true;
    }

    @Override
    public void renderServices(Step.RenderServices step) {}

    @Override
    public void renderPooler(Step.RenderPooler step) {
        PoolerTarget.of(operator.seen, step.ledger(), "pooler:1", ExtraMetadata.NONE)
                .ifPresent(target -> {
                    var report = new PoolerView.Report(
                            step.ledger()
                                    .poolerConfig(Kubernetes.CLUSTER)
                                    .orElseThrow()
                                    .mark(),
                            PoolerView.State.Serving,
                            "",
                            0,
                            0,
                            1,
                            List.of());
                    var pod = new PoolerView.Pod(
                            "pooler",
                            Optional.empty(),
                            Optional.of("192.0.2.1"),
                            true,
                            false,
                            Optional.empty(),
                            Optional.of(report));
                    operator.pooler = new PoolerView(
                            Optional.of(new PoolerView.Deployment(target.shape(), true, Optional.empty())),
                            Collections.nCopies(target.replicas(), pod),
                            Optional.empty());
                });
    }

    @Override
    public void recordEvent(Step.RecordEvent step) {}

    @Override
    public void reinspect(Step.Reinspect step) {}

    @Override
    public void forgetPatroni(Step.ForgetPatroni step) {
        throw unexpected(step);
    }

    @Override
    public void abandonPod(Step.AbandonPod step) {
        throw unexpected(step);
    }

    @Override
    public void startKeeper(Step.StartKeeper step) {
        throw unexpected(step);
    }

    @Override
    public void dropSlot(Step.DropSlot step) {
        throw unexpected(step);
    }

    @Override
    public void nameSuccessor(Step.NameSuccessor step) {
        world.patronis.successor = step.instance();
    }

    @Override
    public void reserveLead(Step.ReserveLead step) {
        world.patronis.successor = step.instance();
    }

    @Override
    public void resetPatroni(Step.ResetPatroni step) {
        world.patronis.successor = step.instance();
    }

    @Override
    public void forgetSuccessor(Step.ForgetSuccessor step) {
        world.patronis.successor = null;
    }

    @Override
    public void dropUnboundWalClaim(Step.DropUnboundWalClaim step) {
        throw unexpected(step);
    }

    @Override
    public void surveyCatalogs(Step.SurveyCatalogs step) {
        operator.surveys = List.of(new CatalogSurvey(
                Instant.ofEpochSecond(world.trace.now), step.collations(), List.of(), Set.of(), Optional.empty()));
    }

    @Override
    public void allowInitdb(Step.AllowInitdb step) {
        throw unexpected(step);
    }

    /** The operator leaves alone a claim that is being deleted. */
    private Stream<Slot.Claim> claims() {
        return kubernetes.slots.values().stream()
                .map(slot -> slot.claim)
                .filter(claim -> claim != null && !claim.deleting);
    }

    private static IllegalArgumentException unexpected(Step step) {
        return new IllegalArgumentException("no history calls for " + step);
    }
}
