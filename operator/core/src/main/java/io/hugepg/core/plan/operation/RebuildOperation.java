package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.ChangeState;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Progress;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Gives an instance a new volume, which Patroni fills from the primary. That takes a deleted Node or volume,
 * {@link RebuildPolicy}, or a request.
 */
public final class RebuildOperation {
    private static final String REBUILDING = "Rebuilding";

    private RebuildOperation() {}

    public static Optional<Progress> next(PlanBuilder draft, Optional<RolloutTarget> target) {
        for (String name : draft.members()) {
            if (draft.member(name).discard() == null && anotherLeads(draft, name)) {
                loss(draft, name)
                        .ifPresentOrElse(
                                why -> mark(draft, name, why),
                                () -> RebuildPolicy.due(draft, name, target).ifPresent(why -> {
                                    RebuildPolicy.count(draft, name);
                                    mark(draft, name, why);
                                }));
            }
        }
        return draft.members().stream()
                .filter(name -> draft.member(name).discard() != null && anotherLeads(draft, name))
                .min(DisruptionGate.order(draft.seen))
                .map(name -> discard(draft, name))
                .or(() -> target.flatMap(known -> requested(draft, known)));
    }

    /** Whether its volume is gone, or going. */
    public static boolean doomed(PlanBuilder draft, String name) {
        InstanceRecord member = draft.ledger().members().get(name);
        return (member != null && member.discard() != null) || loss(draft, name).isPresent();
    }

    /** Whether a healthy primary holds a newer copy than this instance's. */
    static boolean anotherLeads(PlanBuilder draft, String name) {
        return draft.seen
                .primary()
                .filter(primary ->
                        !primary.equals(name) && draft.members().contains(primary) && draft.seen.healthy(primary))
                .isPresent();
    }

    /** Whether that primary's own volume is also staying. */
    public static boolean anotherLeadsForGood(PlanBuilder draft, String name) {
        return anotherLeads(draft, name) && !doomed(draft, draft.seen.primary().orElseThrow());
    }

    private static Optional<String> loss(PlanBuilder draft, String name) {
        return draft.seen.instance(name).claim().filter(Instance.Claim::bound).flatMap(claim -> {
            if (claim.deleting() || claim.volume() == Instance.Volume.DELETED) {
                return Optional.of("its volume or claim was deleted");
            }

            // A zone may have no node just now; a local volume's node does not come back.
            boolean nodeGone = draft.seen.instance(name).running().isEmpty()
                    && !claim.reach().admitsNewNodes()
                    && draft.seen.site().nodes().stream().noneMatch(claim.reach()::matches);
            return nodeGone ? Optional.of("the Node that held its volume was deleted") : Optional.empty();
        });
    }

    private static void mark(PlanBuilder draft, String name, String why) {
        String claim = draft.seen.instance(name).claim().orElseThrow().uid();
        draft.amend(name, member -> member.withDiscard(claim).withProven(null));
        draft.warn(
                REBUILDING,
                "Rebuilding " + name + " from " + draft.seen.primary().orElseThrow() + ": " + why + ".");
    }

    private static Progress discard(PlanBuilder draft, String name) {
        Instance instance = draft.seen.instance(name);
        PodShape shape = draft.member(name).shape();
        Supplier<Progress> delete = () -> {
            // Whatever pod gets the new claim decides its node, so no pod of an earlier shape may be waiting for it.
            boolean staged = instance.template().equals(Optional.of(shape))
                    && instance.pod().stream()
                            .allMatch(
                                    pod -> pod.node().isPresent() || pod.shape().equals(shape));
            if (staged && !instance.claim().orElseThrow().deleting()) {
                draft.then(new Step.DropClaim(name));
            } else if (staged && instance.placed().isPresent()) {
                draft.then(new Step.ReplacePod(name, "it is being rebuilt"));
            } else if (staged && strandedOnSilentNode(draft, instance)) {
                draft.then(new Step.AbandonPod(name));
            }
            return new Progress.Working(
                    REBUILDING, "Deleting the volume of " + name + ", to copy it anew from the primary.");
        };
        return draft.seen.healthy(name) ? DisruptionGate.unlessUnsafe(draft, name, delete) : delete.get();
    }

    /** No kubelet will confirm that such a pod has ended, and its claim cannot go before it. */
    private static boolean strandedOnSilentNode(PlanBuilder draft, Instance instance) {
        return instance.pod()
                .filter(Instance.Pod::deleting)
                .flatMap(Instance.Pod::node)
                .flatMap(draft.seen.site()::node)
                .filter(node -> !node.ready())
                .isPresent();
    }

    private static Optional<Progress> requested(PlanBuilder draft, RolloutTarget target) {
        String request = draft.asked().rebuild();
        if (request.isEmpty()) {
            return Optional.empty();
        }
        String name = ActionAnnotations.instanceIn(request, draft.seen.name());
        Runnable handled = () -> draft.steer(course -> course.withHandled(done -> done.withRebuild(request)));
        // "1" could as well mean "yes", and a volume is at stake.
        Optional<String> refusal = request.matches("(?s)\\d+\\s*(@.*)?")
                ? Optional.of("Give the instance's whole name, as in " + name + ".")
                : refusal(draft, name, target.spec().storage().storageClass());
        if (refusal.isPresent()) {
            draft.warn(
                    "RebuildRefused",
                    refusal.get() + " To ask again, give " + ActionAnnotations.REBUILD
                            + " a new value, as INSTANCE@TOKEN.");
            handled.run();
            return Optional.empty();
        }
        PodLayout anew = PodLayout.onNewVolume(draft, target.interim(), target.size(), name);
        if (anew.fit() instanceof Fit.Short lacking) {
            return Optional.of(new Progress.Blocked(
                    "RebuildBlocked",
                    name + " keeps its volume, as its new pod would not fit. "
                            + lacking.shortage().explain(Optional.empty())));
        }
        if (draft.seen.leads(name)) {
            return Optional.of(DisruptionGate.demote(draft, "it is to be rebuilt"));
        }
        if (!anotherLeadsForGood(draft, name)) {
            return Optional.of(DisruptionGate.waitingFor("a healthy primary to rebuild " + name + " from"));
        }
        Supplier<Progress> begin = () -> {
            mark(draft, name, "it was asked for");
            draft.amend(name, member -> member.withShape(anew.shape(name)));
            handled.run();
            return new Progress.Working(REBUILDING, "Rebuilding " + name + ".");
        };
        return Optional.of(draft.seen.healthy(name) ? DisruptionGate.unlessUnsafe(draft, name, begin) : begin.get());
    }

    private static Optional<String> refusal(PlanBuilder draft, String name, String storageClass) {
        if (!draft.members().contains(name) || draft.seen.instance(name).claim().isEmpty()) {
            return Optional.of(ActionAnnotations.quoted(name) + " is no instance that has a volume. The instances are: "
                    + String.join(", ", draft.members()) + ".");
        }
        // Volumes that were made by hand may have a class that is only a name.
        if (!draft.seen.references().storageClassExists()
                && !draft.seen
                        .instance(name)
                        .claim()
                        .orElseThrow()
                        .requested()
                        .storageClass()
                        .equals(storageClass)) {
            return Optional.of("There is no StorageClass " + ActionAnnotations.quoted(storageClass)
                    + ". Correct spec.storage.storageClassName.");
        }
        ChangeState.Halt halt = draft.ledger().course().halt();
        if (halt != null && !halt.forRoom()) {
            return Optional.of("The rollout has halted, so the new pod of " + name
                    + " would not start either. Correct the spec first.");
        }
        return DisruptionGate.alone(draft, name)
                ? Optional.of(name + " holds the only copy of the data. Raise spec.instances first.")
                : Optional.empty();
    }
}
