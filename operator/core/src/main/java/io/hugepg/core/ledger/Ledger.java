package io.hugepg.core.ledger;

import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.pooler.PoolerConfig;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.Sizing;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.MajorUpgrade;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.spec.Warming;
import io.hugepg.core.status.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the operator has decided for a cluster. Every manifest is rendered from it, never straight from the spec, so a
 * bad spec cannot reach a running instance. It is stored beside the volumes and outlives the resource.
 *
 * @param config null while there is no instance; until a spec is accepted, only its ceiling is used
 * @param members by instance name
 * @param acceptedSpec null until a spec has been accepted, and so is {@code storage}
 */
public record Ledger(
        Identity identity,
        DatabaseIdentity database,
        Pins pins,
        Sizings sizings,
        @Nullable PatroniConfig config,
        ClusterSpec.@Nullable Storage storage,
        Map<String, InstanceRecord> members,
        ChangeState changes,
        OperationStack operations,
        @Nullable AcceptedSpec acceptedSpec) {

    public Ledger {
        members = Collections.unmodifiableMap(new TreeMap<>(members));
    }

    /** The ledger of a resource with no history. Existing volumes may hold data, so they rule out initdb. */
    public static Ledger open(String owner, boolean volumesExist, ActionAnnotations present) {
        return new Ledger(
                new Identity(owner, !volumesExist, null),
                DatabaseIdentity.UNKNOWN,
                new Pins(null, null, !volumesExist, Map.of(), Map.of()),
                new Sizings(Map.of(), Map.of()),
                null,
                null,
                Map.of(),
                ChangeState.open(present),
                OperationStack.EMPTY,
                null);
    }

    /**
     * Which resource owns the ledger, and which instance is the primary.
     *
     * @param owner the UID of the resource that last used the ledger
     * @param mayInitialize whether the first data is still to come, from initdb or a restore
     * @param primary the last instance seen to lead
     */
    public record Identity(
            String owner, boolean mayInitialize, @Nullable String primary) {}

    /**
     * Choices that are kept once they are made.
     *
     * @param pageSize the size that {@code Auto} resolved to; set once a pod is bound to a node
     * @param tuned whether {@link Settings#tuned} applies. A running cluster adopts it at its next rollout.
     * @param collations those of the image, as in {@link Sizing}; empty if they are not known
     * @param extensions those that have been declared and preloaded, and so may be installed, each with its database
     */
    public record Pins(
            @Nullable String image,
            @Nullable PageSize pageSize,
            boolean tuned,
            Map<String, String> collations,
            Map<String, String> extensions) {
        public Pins withImage(String next, Map<String, String> itsCollations) {
            return new Pins(next, pageSize, tuned, itsCollations, extensions);
        }

        public Pins withPageSize(@Nullable PageSize next) {
            return new Pins(image, next, tuned, collations, extensions);
        }

        public Pins withTuned(boolean next) {
            return new Pins(image, pageSize, next, collations, extensions);
        }

        public Pins withExtensions(Map<String, String> next) {
            return new Pins(image, pageSize, tuned, collations, next);
        }
    }

    /** The results of the sizing Jobs, by the key of their request. */
    public record Sizings(Map<String, Sizing> sized, Map<String, List<Problem>> refused) {}

    public Ledger withIdentity(Identity next) {
        return new Ledger(next, database, pins, sizings, config, storage, members, changes, operations, acceptedSpec);
    }

    public Ledger withDatabase(DatabaseIdentity next) {
        return new Ledger(identity, next, pins, sizings, config, storage, members, changes, operations, acceptedSpec);
    }

    public Ledger withPins(Pins next) {
        return new Ledger(
                identity, database, next, sizings, config, storage, members, changes, operations, acceptedSpec);
    }

    public Ledger withSizings(Sizings next) {
        return new Ledger(identity, database, pins, next, config, storage, members, changes, operations, acceptedSpec);
    }

    public Ledger withConfig(PatroniConfig next) {
        return new Ledger(identity, database, pins, sizings, next, storage, members, changes, operations, acceptedSpec);
    }

    public Ledger withStorage(ClusterSpec.Storage next) {
        return new Ledger(identity, database, pins, sizings, config, next, members, changes, operations, acceptedSpec);
    }

    public Ledger withChanges(ChangeState next) {
        return new Ledger(identity, database, pins, sizings, config, storage, members, next, operations, acceptedSpec);
    }

    public Ledger withOperations(OperationStack next) {
        return new Ledger(identity, database, pins, sizings, config, storage, members, changes, next, acceptedSpec);
    }

    public Ledger withAcceptedSpec(AcceptedSpec next) {
        return new Ledger(identity, database, pins, sizings, config, storage, members, changes, operations, next);
    }

    public Ledger withMember(String name, InstanceRecord member) {
        Map<String, InstanceRecord> next = new TreeMap<>(members);
        next.put(name, member);
        return new Ledger(identity, database, pins, sizings, config, storage, next, changes, operations, acceptedSpec);
    }

    public Ledger withoutMember(String name) {
        Map<String, InstanceRecord> next = new TreeMap<>(members);
        next.remove(name);
        return new Ledger(identity, database, pins, sizings, config, storage, next, changes, operations, acceptedSpec);
    }

    /** Whether a spec has been accepted, so that there is something to render. */
    public boolean accepted() {
        return acceptedSpec != null;
    }

    /** The backup that the first instance, or the way back from an upgrade, has yet to restore. */
    public Optional<RestoreSource> restoring() {
        return operations
                .detail(OperationState.RESTORED_STANZA)
                .flatMap(stanza ->
                        archive().map(own -> new RestoreSource(own.policy().repository(), stanza, null, null, false)))
                .or(() -> Optional.ofNullable(acceptedSpec)
                        .map(AcceptedSpec::origin)
                        .filter(any -> identity.mayInitialize()));
    }

    /** How many processes restore: as many as back up, or with no {@code backup} the default for the instance's CPUs. */
    public int restoreProcesses() {
        return archive()
                .map(own -> own.policy().processes())
                .orElseGet(() -> members.values().stream()
                        .map(member -> member.shape().footprint())
                        .mapToInt(pod -> BackupPolicy.processesFor(new Resources(pod.requests(), pod.limits())))
                        .min()
                        .orElse(BackupPolicy.USUAL_PROCESSES));
    }

    public Optional<ImportOrder> importing() {
        return operations.ofKind(ImportOrder.KIND).map(ImportOrder::of);
    }

    public Optional<StandbyOrder> standby() {
        return operations.ofKind(StandbyOrder.KIND).map(StandbyOrder::new);
    }

    /**
     * No primary hands over to a cluster of lower precedence, as it has replaced that one. Their timelines cannot tell, and
     * nor can being in recovery, as a primary is while it starts. A standby that may have forked keeps its old place.
     */
    public long precedence() {
        return config != null
                        && config.following() != null
                        && config.following().handedOver() == null
                ? Long.MAX_VALUE
                : Objects.requireNonNullElse(database.tookOver(), 0L);
    }

    /** The upgrade that a spec asks for, unless the data is of that version already, or there is none. */
    public Optional<MajorUpgrade> upgradeDue(ClusterSpec spec) {
        return spec.upgrade().filter(wanted -> database.systemId() != null && wanted.toMajor() > database.major());
    }

    public Warming warming() {
        return Optional.ofNullable(acceptedSpec).map(AcceptedSpec::warming).orElse(Warming.USUAL);
    }

    public Optional<PoolerSpec> pooler() {
        return Optional.ofNullable(acceptedSpec).map(AcceptedSpec::pooler);
    }

    public Optional<PoolerConfig> poolerConfig(String cluster) {
        return pooler().map(spec -> PoolerConfig.of(
                cluster, spec, members.size(), Objects.requireNonNull(config).hba(), config.reloadable()));
    }

    /** It stays until a promotion has ended. */
    public Optional<StandbySource> standbySource() {
        return Optional.ofNullable(acceptedSpec).map(AcceptedSpec::standby);
    }

    public Optional<WalArchive> archive() {
        return Optional.ofNullable(acceptedSpec)
                .map(AcceptedSpec::backup)
                .flatMap(policy ->
                        Optional.ofNullable(database.stanza()).map(stanza -> new WalArchive(policy, stanza.name())));
    }

    /** Whether there is data, and more than one instance that could become its primary. */
    public boolean contested() {
        return members.size() > 1 && members.values().stream().anyMatch(member -> member.proven() != null);
    }

    /** Data that the image's own user has written stays with that user, whatever the platform would assign. */
    public RunAs usualIds(RunAs platform) {
        return members.values().stream()
                        .anyMatch(member -> member.proven() != null
                                && Objects.equals(
                                        member.shape().extrasOrNone().runAs().user(), RunAs.POSTGRES.user()))
                ? RunAs.POSTGRES
                : platform;
    }

    /** Whether every instance has been healthy on the image that the cluster is meant to run. */
    public boolean onOneImage() {
        return members.values().stream()
                .map(InstanceRecord::proven)
                .allMatch(shape -> shape == null || shape.image().equals(pins.image()));
    }

    public InstanceRecord member(String name) {
        return Objects.requireNonNull(members.get(name), name);
    }
}
