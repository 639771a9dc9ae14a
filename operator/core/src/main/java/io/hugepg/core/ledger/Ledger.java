package io.hugepg.core.ledger;

import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.Sizing;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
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
 * @param config null while there is no instance, and only its ceiling counts until a spec has been accepted
 * @param declared null until a spec has been accepted, as {@code storage} is
 * @param members by instance name
 */
public record Ledger(
        Identity identity,
        Pins pins,
        Sizings sizings,
        @Nullable PatroniConfig config,
        ClusterSpec.@Nullable Storage storage,
        Map<String, InstanceRecord> members,
        ChangeState course,
        @Nullable AcceptedSpec declared) {

    public Ledger {
        members = Collections.unmodifiableMap(new TreeMap<>(members));
    }

    /** The ledger of a resource with no history. Volumes that exist already may hold data, which forbids initdb. */
    public static Ledger open(String owner, boolean volumesExist, ActionAnnotations present) {
        return new Ledger(
                new Identity(owner, !volumesExist, null, null),
                new Pins(null, 0, null, !volumesExist),
                new Sizings(Map.of(), Map.of()),
                null,
                null,
                Map.of(),
                ChangeState.open(present),
                null);
    }

    /**
     * Which database this is.
     *
     * @param owner the UID of the resource that last used the ledger
     * @param systemId Postgres's system identifier, once initdb has run
     * @param primary the last instance seen to lead
     */
    public record Identity(
            String owner,
            boolean mayInitialize,
            @Nullable String systemId,
            @Nullable String primary) {}

    /**
     * Choices that stay once made.
     *
     * @param major the data's PostgreSQL major version; 0 before there is data
     * @param pageSize what {@code Auto} means, from the moment that a pod is bound
     * @param tuned whether {@link Settings#tuned} applies. A running cluster takes that at its next rollout.
     */
    public record Pins(
            @Nullable String image, int major, @Nullable PageSize pageSize, boolean tuned) {
        public Pins withImage(String nextImage, int nextMajor) {
            return new Pins(nextImage, nextMajor, pageSize, tuned);
        }
    }

    /** Postgres's answers, by the key of their request. */
    public record Sizings(Map<String, Sizing> sized, Map<String, List<Problem>> refused) {}

    public Ledger withIdentity(Identity next) {
        return new Ledger(next, pins, sizings, config, storage, members, course, declared);
    }

    public Ledger withPins(Pins next) {
        return new Ledger(identity, next, sizings, config, storage, members, course, declared);
    }

    public Ledger withSizings(Sizings next) {
        return new Ledger(identity, pins, next, config, storage, members, course, declared);
    }

    public Ledger withConfig(PatroniConfig next) {
        return new Ledger(identity, pins, sizings, next, storage, members, course, declared);
    }

    public Ledger withStorage(ClusterSpec.Storage next) {
        return new Ledger(identity, pins, sizings, config, next, members, course, declared);
    }

    public Ledger withMember(String name, InstanceRecord member) {
        Map<String, InstanceRecord> next = new TreeMap<>(members);
        next.put(name, member);
        return new Ledger(identity, pins, sizings, config, storage, next, course, declared);
    }

    public Ledger withoutMember(String name) {
        Map<String, InstanceRecord> next = new TreeMap<>(members);
        next.remove(name);
        return new Ledger(identity, pins, sizings, config, storage, next, course, declared);
    }

    public Ledger withCourse(ChangeState next) {
        return new Ledger(identity, pins, sizings, config, storage, members, next, declared);
    }

    public Ledger withDeclared(AcceptedSpec next) {
        return new Ledger(identity, pins, sizings, config, storage, members, course, next);
    }

    /** Whether a spec has been accepted, so that there is something to render. */
    public boolean accepted() {
        return declared != null;
    }

    /** The backup that the first instance is still to restore. */
    public Optional<RestoreSource> restoring() {
        return Optional.ofNullable(declared).map(AcceptedSpec::origin).filter(any -> identity.mayInitialize());
    }

    public Optional<WalArchive> archive() {
        return Optional.ofNullable(declared).map(AcceptedSpec::archive);
    }

    /** Whether there is data, and more than one instance that could come to lead with it. */
    public boolean contested() {
        return members.size() > 1 && members.values().stream().anyMatch(member -> member.proven() != null);
    }

    public InstanceRecord member(String name) {
        return Objects.requireNonNull(members.get(name), name);
    }
}
