package io.hugepg.core.plan;

import io.hugepg.core.backup.Archive;
import io.hugepg.core.backup.Policy;
import io.hugepg.core.backup.Source;
import io.hugepg.core.cluster.Declared;
import io.hugepg.core.cluster.Ledger;
import io.hugepg.core.cluster.Provisions;
import io.hugepg.core.cluster.SharedConfig;
import io.hugepg.core.cluster.Spec;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes into the ledger the part of a spec that needs no restart. */
final class Acceptance {
    private Acceptance() {}

    /**
     * Settings and image wait while the pods that go with them are held up: a higher {@code work_mem} must not arrive
     * without the memory that was raised for it.
     */
    static void take(Draft draft, Target target, boolean podsCanFollow) {
        Spec spec = target.spec();
        boolean whole = !draft.ledger().accepted() || podsCanFollow;
        SharedConfig kept = draft.ledger().accepted() ? draft.config() : first(draft, target);
        SharedConfig config = new SharedConfig(
                kept.clusterWide(),
                kept.ceiling(),
                whole ? target.last().reloadable() : kept.reloadable(),
                spec.settings().hba(),
                spec.durability());
        draft.amend(ledger -> ledger.withConfig(config)
                .withStorage(spec.storage())
                .withDeclared(declared(draft, spec.provisions(), whole)));
        if (whole) {
            draft.amend(ledger -> ledger.withPins(new Ledger.Pins(
                    target.last().request().image(),
                    target.last().sizing().major(),
                    ledger.pins().pageSize())));
        }
        // The next pod gets new pull secrets; a running one has no need of them.
        draft.members()
                .forEach(name -> draft.amend(
                        name, member -> member.withShape(member.shape().withPullSecrets(spec.pullSecrets()))));
    }

    /** The spec's cluster-wide settings, as far as the instances that exist have room for them. */
    private static SharedConfig first(Draft draft, Target target) {
        ClusterWide wanted = target.clusterWide();
        Capacity ceiling = Optional.ofNullable(draft.ledger().config())
                .map(SharedConfig::ceiling)
                .orElse(wanted.capacity());
        return new SharedConfig(
                new ClusterWide(wanted.capacity().min(ceiling), wanted.walLevel(), wanted.trackCommitTimestamp()),
                ceiling,
                Map.of(),
                List.of(),
                target.spec().durability());
    }

    /** The archive moves with the settings, which turn archiving on and off. */
    private static Declared declared(Draft draft, Provisions wanted, boolean whole) {
        Ledger ledger = draft.ledger();
        Archive earlier = ledger.archive().orElse(null);
        Policy policy = wanted.backup();
        Archive next = policy == null
                ? null
                : Archive.following(earlier, policy, draft.seen.name(), draft.seen.uid(), draft.seen.now());
        boolean sameStanza = next != null && earlier != null && next.stanza().equals(earlier.stanza());
        Declared old = ledger.declared();
        Source origin = ledger.identity().mayInitialize() || old == null ? wanted.restore() : old.origin();
        return new Declared(
                wanted.access(), wanted.tlsSecret(), wanted.clients(), whole || sameStanza ? next : earlier, origin);
    }
}
