package io.hugepg.core.plan;

import io.hugepg.core.cluster.Course;
import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.Member;
import io.hugepg.core.cluster.Requests;
import io.hugepg.core.cluster.Shape;
import io.hugepg.core.placement.Fit;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Gives an instance a new volume, which Patroni fills from the primary. That takes a deleted Node or volume,
 * {@link Damage}, or a request.
 */
final class Rebuilds {
    private static final String REBUILDING = "Rebuilding";

    private Rebuilds() {}

    static Optional<Progress> next(Draft draft, Optional<Target> target) {
        for (String name : draft.members()) {
            if (draft.member(name).discard() == null && anotherLeads(draft, name)) {
                loss(draft, name)
                        .ifPresentOrElse(
                                why -> mark(draft, name, why),
                                () -> Damage.due(draft, name, target).ifPresent(why -> {
                                    Damage.count(draft, name);
                                    mark(draft, name, why);
                                }));
            }
        }
        return draft.members().stream()
                .filter(name -> draft.member(name).discard() != null && anotherLeads(draft, name))
                .min(Disruptions.order(draft.seen))
                .map(name -> discard(draft, name))
                .or(() -> target.flatMap(known -> requested(draft, known)));
    }

    /** Whether its volume is gone, or going. */
    static boolean doomed(Draft draft, String name) {
        Member member = draft.ledger().members().get(name);
        return (member != null && member.discard() != null) || loss(draft, name).isPresent();
    }

    /** Whether a healthy primary holds a newer copy than this instance's. */
    static boolean anotherLeads(Draft draft, String name) {
        return draft.seen
                .primary()
                .filter(primary ->
                        !primary.equals(name) && draft.members().contains(primary) && draft.seen.healthy(primary))
                .isPresent();
    }

    /** Whether that primary's own volume is also staying. */
    static boolean anotherLeadsForGood(Draft draft, String name) {
        return anotherLeads(draft, name) && !doomed(draft, draft.seen.primary().orElseThrow());
    }

    private static Optional<String> loss(Draft draft, String name) {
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

    private static void mark(Draft draft, String name, String why) {
        String claim = draft.seen.instance(name).claim().orElseThrow().uid();
        draft.amend(name, member -> member.withDiscard(claim).withProven(null));
        draft.warn(
                REBUILDING,
                "Rebuilding " + name + " from " + draft.seen.primary().orElseThrow() + ": " + why + ".");
    }

    private static Progress discard(Draft draft, String name) {
        Instance instance = draft.seen.instance(name);
        Shape shape = draft.member(name).shape();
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
        return draft.seen.healthy(name) ? Disruptions.unlessUnsafe(draft, name, delete) : delete.get();
    }

    /** No kubelet will confirm that such a pod has ended, and its claim cannot go before it. */
    private static boolean strandedOnSilentNode(Draft draft, Instance instance) {
        return instance.pod()
                .filter(Instance.Pod::deleting)
                .flatMap(Instance.Pod::node)
                .flatMap(draft.seen.site()::node)
                .filter(node -> !node.ready())
                .isPresent();
    }

    private static Optional<Progress> requested(Draft draft, Target target) {
        String request = draft.asked().rebuild();
        if (request.isEmpty()) {
            return Optional.empty();
        }
        String name = Requests.instanceIn(request, draft.seen.name());
        Runnable handled = () -> draft.steer(course -> course.withHandled(done -> done.withRebuild(request)));
        // "1" could as well mean "yes", and a volume is at stake.
        Optional<String> refusal = request.matches("(?s)\\d+\\s*(@.*)?")
                ? Optional.of("Give the instance's whole name, as in " + name + ".")
                : refusal(draft, name, target.spec().storage().storageClass());
        if (refusal.isPresent()) {
            draft.warn(
                    "RebuildRefused",
                    refusal.get() + " To ask again, give " + Requests.REBUILD + " a new value, as INSTANCE@TOKEN.");
            handled.run();
            return Optional.empty();
        }
        Layout anew = Layout.onNewVolume(draft, target.interim(), target.size(), name);
        if (anew.fit() instanceof Fit.Short lacking) {
            return Optional.of(new Progress.Blocked(
                    "RebuildBlocked",
                    name + " keeps its volume, as its new pod would not fit. "
                            + lacking.shortage().explain(Optional.empty())));
        }
        if (draft.seen.leads(name)) {
            return Optional.of(Disruptions.demote(draft, "it is to be rebuilt"));
        }
        if (!anotherLeadsForGood(draft, name)) {
            return Optional.of(Disruptions.waitingFor("a healthy primary to rebuild " + name + " from"));
        }
        Supplier<Progress> begin = () -> {
            mark(draft, name, "it was asked for");
            draft.amend(name, member -> member.withShape(anew.shape(name)));
            handled.run();
            return new Progress.Working(REBUILDING, "Rebuilding " + name + ".");
        };
        return Optional.of(draft.seen.healthy(name) ? Disruptions.unlessUnsafe(draft, name, begin) : begin.get());
    }

    private static Optional<String> refusal(Draft draft, String name, String storageClass) {
        if (!draft.members().contains(name) || draft.seen.instance(name).claim().isEmpty()) {
            return Optional.of(Requests.quoted(name) + " is no instance that has a volume. The instances are: "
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
            return Optional.of("There is no StorageClass " + Requests.quoted(storageClass)
                    + ". Correct spec.storage.storageClassName.");
        }
        Course.Halt halt = draft.ledger().course().halt();
        if (halt != null && !halt.forRoom()) {
            return Optional.of("The rollout has halted, so the new pod of " + name
                    + " would not start either. Correct the spec first.");
        }
        return Disruptions.alone(draft, name)
                ? Optional.of(name + " holds the only copy of the data. Raise spec.instances first.")
                : Optional.empty();
    }
}
