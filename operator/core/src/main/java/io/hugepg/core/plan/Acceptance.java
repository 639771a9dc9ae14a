package io.hugepg.core.plan;

import io.hugepg.core.access.OwnRoles;
import io.hugepg.core.backup.Archive;
import io.hugepg.core.backup.Policy;
import io.hugepg.core.backup.Source;
import io.hugepg.core.cluster.Declared;
import io.hugepg.core.cluster.Ledger;
import io.hugepg.core.cluster.Provenance;
import io.hugepg.core.cluster.Provisions;
import io.hugepg.core.cluster.SharedConfig;
import io.hugepg.core.cluster.Spec;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import java.util.HashMap;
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
                whole ? reloadable(draft, target) : kept.reloadable(),
                spec.settings().hba(),
                spec.durability());
        draft.amend(ledger -> ledger.withConfig(config)
                .withStorage(spec.storage())
                .withDeclared(declared(draft, spec.provisions(), whole)));
        if (whole) {
            draft.amend(ledger -> ledger.withPins(ledger.pins()
                    .withImage(
                            target.last().request().image(),
                            target.last().sizing().major())));
        }
        // The next pod gets new pull secrets; a running one has no need of them.
        draft.members()
                .forEach(name -> draft.amend(
                        name, member -> member.withShape(member.shape().withPullSecrets(spec.pullSecrets()))));
    }

    private static Map<String, String> reloadable(Draft draft, Target target) {
        Map<String, String> parameters = target.last().reloadable();
        if (draft.ledger().identity().mayInitialize()) {
            parameters.keySet().removeIf(OwnRoles::hindersBootstrap);
        }
        return parameters;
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
        Archive next = policy == null ? null : archive(draft, policy);
        boolean sameStanza = next != null && earlier != null && next.stanza().equals(earlier.stanza());
        Declared old = ledger.declared();
        // Instances that were made to start empty may be doing so already.
        boolean open = ledger.identity().mayInitialize() && old != null && old.origin() != null;
        Source origin = old == null || open ? wanted.restore() : old.origin();
        Map<String, String> databases = new HashMap<>(draft.seen.references().secretDatabases());
        if (old != null) {
            old.access().logins().forEach((role, login) -> databases.put(role, login.database()));
        }
        return new Declared(
                wanted.access().keeping(databases),
                wanted.tlsSecret(),
                wanted.clients(),
                whole || sameStanza ? next : earlier,
                origin);
    }

    /** Keeps the stanza for as long as the files stay where they were. */
    private static Archive archive(Draft draft, Policy policy) {
        return draft.provenance()
                .filter(known -> policy.repository().location().equals(known.location()))
                .map(Provenance::stanza)
                .map(stanza -> new Archive(policy, stanza))
                .orElseGet(() -> Archive.begin(policy, draft.seen.name(), draft.seen.uid(), draft.seen.now()));
    }
}
