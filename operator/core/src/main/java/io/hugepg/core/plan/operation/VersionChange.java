package io.hugepg.core.plan.operation;

import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.volume.VolumeLoss;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ParsedSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The details that an upgrade stores, and hands on to its rollback. */
record VersionChange(OperationState state) {
    static final String FROM_IMAGE = "fromImage";
    static final String FROM_MAJOR = "fromMajor";
    static final String FROM_SYSTEM = "fromSystemId";
    static final String TO_IMAGE = "toImage";
    static final String TO_MAJOR = "toMajor";
    static final String PRIMARY = "primary";

    /** The new version's, once that has admitted clients. Only a request may then drop its data. */
    static final String TO_SYSTEM = "toSystemId";

    /** Where the backup to go back to is, for an instance with no replica. */
    static final String STANZA = "stanza";

    static final String LOCATION = "location";

    /** Why it waits, or why it failed. */
    static final String CAUSE = "cause";

    /** The rollback annotation's value that asks for nothing. */
    static final String STALE = "staleRollback";

    private static final Duration STRANDED = Duration.ofSeconds(30);

    String fromImage() {
        return state.detail(FROM_IMAGE);
    }

    String toImage() {
        return state.detail(TO_IMAGE);
    }

    int fromMajor() {
        return Integer.parseInt(state.detail(FROM_MAJOR));
    }

    int toMajor() {
        return Integer.parseInt(state.detail(TO_MAJOR));
    }

    String primary() {
        return state.detail(PRIMARY);
    }

    String kept() {
        return state.detail(OperationState.KEPT_INSTANCE);
    }

    String cause() {
        return state.detail(CAUSE);
    }

    /** What the old version's {@code pg_control} holds. */
    Capacity capacity() {
        return Capacity.from(name -> Integer.parseInt(state.detail(name)));
    }

    /** Whether the spec still asks for this upgrade. One that cannot be read changes nothing. */
    boolean wanted(PlanBuilder draft) {
        return !(draft.seen.intent() instanceof ParsedSpec.Valid valid)
                || (valid.spec().image().equals(Optional.of(toImage()))
                        && valid.spec()
                                .upgrade()
                                .filter(wanted -> wanted.toMajor() == toMajor())
                                .isPresent());
    }

    boolean rollbackAsked(PlanBuilder draft) {
        String token = draft.seen.token(ActionAnnotations.ROLLBACK);
        return !token.isEmpty() && !token.equals(state.detail(STALE));
    }

    /** Why the way back is gone, if it is. */
    Optional<String> noWayBack(PlanBuilder draft) {
        if (state.detail(STANZA).isEmpty()) {
            return Optional.of("The volume of " + kept() + " is gone.")
                    .filter(any -> draft.seen.instance(kept()).claim().isEmpty() || VolumeLoss.doomed(draft, kept()));
        }
        return Optional.of("spec.backup no longer names the repository with the old version's backup.")
                .filter(any -> draft.ledger()
                        .archive()
                        .filter(own -> own.policy().repository().location().equals(state.detail(LOCATION)))
                        .isEmpty());
    }

    /** The advice after an upgrade that has gone back. */
    String whatNext() {
        return " Set spec.image back to " + fromImage() + " and remove spec.upgrade. To try again, then set both anew.";
    }

    /** Puts other data in place, with a stanza of its own. No pod may run Patroni. */
    static void replaceData(PlanBuilder draft, String leader, String systemId, int major, String image) {
        Snapshot seen = draft.seen;
        WalArchive archive = draft.ledger()
                .archive()
                .map(old -> WalArchive.begin(old.policy(), seen.name(), seen.uid(), seen.now()))
                .orElse(null);
        draft.first(new Step.ResetPatroni(leader));
        draft.amend(ledger -> ledger.withDatabase(ledger.database().replacedBy(systemId, major, archive))
                .withPins(ledger.pins().withImage(image, Map.of()))
                .withIdentity(new Ledger.Identity(seen.uid(), false, leader)));
        draft.track(changes -> changes.withHalt(null).withMilestone(null));
    }

    /** Stops every member but this one, which may be none. Returns whether no other pod is left. */
    static boolean runOnly(PlanBuilder draft, String instance) {
        draft.members().forEach(name -> draft.amend(name, member -> member.withStopped(!name.equals(instance))));
        draft.ledger().changes().leaving().forEach(name -> draft.then(new Step.Retire(name)));
        List<Instance> left = draft.seen.instances().stream()
                .filter(other -> !other.name().equals(instance) && other.pod().isPresent())
                .toList();
        // No kubelet will confirm that these have stopped. If one still runs, it is of a database that Patroni is about
        // to refuse.
        left.stream()
                .filter(other -> other.pod().orElseThrow().deleting()
                        && draft.seen
                                .nodeOf(other.name())
                                .filter(node -> !node.ready())
                                .isPresent()
                        && draft.hasLasted("stranded " + other.name(), STRANDED))
                .forEach(other -> draft.then(new Step.AbandonPod(other.name())));
        return left.isEmpty();
    }
}
