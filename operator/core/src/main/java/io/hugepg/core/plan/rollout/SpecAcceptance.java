package io.hugepg.core.plan.rollout;

import io.hugepg.core.access.OwnRoles;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.operation.ImportOperation;
import io.hugepg.core.plan.operation.StandbyOperation;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.volume.VolumeExpansion;
import io.hugepg.core.plan.volume.WalVolumes;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.settings.SizedDefaults;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ClusterSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies into the ledger the part of a spec that needs no restart. */
final class SpecAcceptance {
    private SpecAcceptance() {}

    /**
     * Accepts the spec, but holds back the settings and the image while the pods cannot be replaced: a higher
     * {@code work_mem} must not arrive without the memory that was raised for it.
     */
    static void take(PlanBuilder draft, RolloutTarget target, boolean podsCanFollow) {
        ClusterSpec spec = target.spec();
        ImportOperation.beginIfDue(draft, spec);
        StandbyOperation.beginIfNew(draft, spec);
        boolean whole = !draft.ledger().accepted() || podsCanFollow;
        PatroniConfig kept = draft.ledger().accepted() ? draft.config() : first(draft, target);
        PatroniConfig config = new PatroniConfig(
                kept.clusterWide(),
                kept.ceiling(),
                whole ? reloadable(draft, target) : kept.reloadable(),
                spec.settings().hba(),
                spec.durability(),
                spec.settings().ident(),
                kept.closed(),
                kept.following());
        // Half a database is not worth a backup, nor the WAL of its copy an archive. A standby's WAL is its source's.
        WalArchive archive = draft.ledger().importing().isPresent()
                        || draft.ledger()
                                .standby()
                                .filter(order -> order.phase().follows())
                                .isPresent()
                ? null
                : archiveInForce(draft, spec.accessAndBackups().backup(), whole);
        AcceptedSpec accepted = accepted(draft, spec, archive);
        draft.amend(ledger -> ledger.withConfig(config)
                .withStorage(VolumeExpansion.ofNewData(draft.seen, spec))
                .withAcceptedSpec(accepted)
                .withDatabase(ledger.database().archivingTo(archive)));
        if (whole) {
            draft.amend(ledger -> ledger.withPins(ledger.pins()
                            .withImage(
                                    target.last().request().image(),
                                    target.last().sizing().collations()))
                    .withDatabase(
                            ledger.database().learnMajor(target.last().sizing().major())));
        }
        // Only the next pod needs the new pull secrets, so nothing is restarted for them.
        draft.members()
                .forEach(name -> draft.amend(
                        name, member -> member.withShape(member.shape().withPullSecrets(spec.pullSecrets()))));
    }

    private static Map<String, String> reloadable(PlanBuilder draft, RolloutTarget target) {
        Map<String, String> parameters = target.last().reloadable();
        if (draft.ledger().importing().isPresent()) {
            parameters.put("archive_command", "true");
        }
        if (draft.ledger().accepted()) {
            SettingsChange.notice(draft, target.clusterWide().capacity())
                    .ifPresent(notice -> parameters.put(PatroniConfig.NOTICE, notice));
        }
        if (draft.ledger().identity().mayInitialize()) {
            parameters.keySet().removeIf(OwnRoles::hindersBootstrap);
        }
        if (draft.ledger().accepted() && WalVolumes.moving(draft.ledger(), target.spec())) {
            // Limits that suit the new volume could fill the old one.
            List.of("min_wal_size", "max_wal_size", "max_slot_wal_keep_size")
                    .forEach(name -> parameters.compute(
                            name, (any, planned) -> draft.config().reloadable().get(name)));
        }
        if (draft.ledger().accepted()
                && !target.spec().settings().parameters().containsKey(SizedDefaults.MAINTENANCE_MEMORY)
                && memoryIsToGrow(draft, target)) {
            parameters.compute(
                    SizedDefaults.MAINTENANCE_MEMORY,
                    (name, planned) -> draft.config().reloadable().get(name));
        }
        return parameters;
    }

    /** Whether a pod still runs under a lower memory limit than the spec's. A pod's {@code /dev/shm} has that size. */
    private static boolean memoryIsToGrow(PlanBuilder draft, RolloutTarget target) {
        Optional<Bytes> wanted = target.spec().resources().memoryLimit();
        return draft.seen.instances().stream()
                .flatMap(instance -> instance.placed().stream())
                .flatMap(pod -> Stream.ofNullable(pod.shape().devShm()))
                .anyMatch(limit -> wanted.map(next -> next.exceeds(limit)).orElse(true));
    }

    /** The first configuration: the spec's cluster-wide settings, capped at what existing instances have room for. */
    private static PatroniConfig first(PlanBuilder draft, RolloutTarget target) {
        ClusterWide wanted = target.clusterWide();
        Capacity ceiling = Optional.ofNullable(draft.ledger().config())
                .map(PatroniConfig::ceiling)
                .orElse(wanted.capacity());
        return new PatroniConfig(
                new ClusterWide(wanted.capacity().min(ceiling), wanted.walLevel(), wanted.trackCommitTimestamp()),
                ceiling,
                Map.of(),
                List.of(),
                target.spec().durability(),
                List.of(),
                null,
                null);
    }

    /** A new stanza is held back with the settings, because they turn archiving on and off. */
    private static @Nullable WalArchive archiveInForce(
            PlanBuilder draft, @Nullable BackupPolicy policy, boolean whole) {
        WalArchive earlier = draft.ledger().archive().orElse(null);
        WalArchive next = policy == null ? null : archive(draft, policy);
        boolean sameStanza = next != null && earlier != null && next.stanza().equals(earlier.stanza());
        return whole || sameStanza ? next : earlier;
    }

    private static AcceptedSpec accepted(PlanBuilder draft, ClusterSpec spec, @Nullable WalArchive archive) {
        AccessAndBackups wanted = spec.accessAndBackups();
        Ledger ledger = draft.ledger();
        AcceptedSpec old = ledger.acceptedSpec();
        // A restore cannot be added later, because instances created without one may already be running initdb.
        boolean open = ledger.identity().mayInitialize() && old != null && old.origin() != null;
        RestoreSource origin = old == null || open ? wanted.restore() : old.origin();
        Map<String, String> databases = new HashMap<>(draft.seen.references().secretDatabases());
        if (old != null) {
            old.access().logins().forEach((role, login) -> databases.put(role, login.database()));
        }
        return new AcceptedSpec(
                wanted.access().keeping(databases),
                wanted.tlsSecret(),
                wanted.clients(),
                archive == null ? null : archive.policy(),
                origin,
                spec.platform(),
                spec.volumes()
                        .withWal(VolumeExpansion.ofNewWal(draft.seen, spec).orElse(null)),
                spec.pooler().orElse(null),
                spec.warming(),
                spec.standby()
                        .or(() -> ledger.standby()
                                .flatMap(any -> Optional.ofNullable(old))
                                .map(AcceptedSpec::standby))
                        .map(source -> source.withOwn(wanted.backup()))
                        .orElse(null));
    }

    /** Keeps the stanza as long as the repository's location is the same. */
    private static WalArchive archive(PlanBuilder draft, BackupPolicy policy) {
        return Optional.ofNullable(draft.ledger().database().stanza())
                .filter(known -> policy.repository().location().equals(known.location()))
                .map(stanza -> new WalArchive(policy, stanza.name()))
                .orElseGet(() -> WalArchive.begin(policy, draft.seen.name(), draft.seen.uid(), draft.seen.now()));
    }
}
