package io.hugepg.core.plan.volume;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Grows the claims, to the spec's size and as {@link VolumeGrowth} asks. */
public final class VolumeExpansion {
    private VolumeExpansion() {}

    /** Returns empty once every volume has reached the spec's size. Volumes grow by themselves even with no usable spec. */
    public static Optional<Progress> grow(PlanBuilder draft, Optional<ClusterSpec> spec) {
        VolumeGrowth.limits(draft.seen, draft.ledger())
                .forEach(limit -> draft.warnOnce(limit.message(), limit.reason(), limit.message()));
        List<Progress> waits = new ArrayList<>();
        for (VolumeKind kind : VolumeKind.values()) {
            Bytes asked =
                    spec.flatMap(kind::storage).map(ClusterSpec.Storage::size).orElse(Bytes.ZERO);
            Bytes grown = kind.ceiling(VolumeGrowth.settings(draft.ledger()))
                    .map(ceiling -> VolumeGrowth.wanted(draft.seen, kind, ceiling))
                    .orElse(Bytes.ZERO);
            for (String name : draft.members()) {
                kind.boundClaim(draft.seen.instance(name))
                        .filter(any -> !VolumeLoss.doomed(draft, name))
                        .flatMap(claim -> grow(draft, kind.claimName(name), claim, asked, grown))
                        .ifPresent(waits::add);
            }
        }
        return waits.stream().findFirst();
    }

    /** A new data volume. It starts as large as the others have grown. */
    public static ClusterSpec.Storage ofNewData(Snapshot seen, ClusterSpec spec) {
        return ofNew(seen, spec, VolumeKind.DATA).orElseThrow();
    }

    public static Optional<ClusterSpec.Storage> ofNewWal(Snapshot seen, ClusterSpec spec) {
        return ofNew(seen, spec, VolumeKind.WAL);
    }

    /** What the spec asks of existing volumes that cannot be done. */
    public static List<Problem> refusals(Snapshot seen, ClusterSpec spec) {
        List<Problem> problems = new ArrayList<>();
        for (VolumeKind kind : VolumeKind.values()) {
            Bytes largest = kind.largest(seen);
            Optional<Bytes> ceiling = kind.ceiling(spec.volumes());
            Optional<Bytes> most = ceiling.or(() -> kind.storage(spec).map(ClusterSpec.Storage::size));
            boolean used = most.isPresent()
                    || seen.instances().stream().anyMatch(instance -> WalVolumes.mayHaveMoved(seen, instance.name()));
            if (used && largest.exceeds(most.orElse(Bytes.ZERO))) {
                problems.add(
                        most.isEmpty()
                                ? new Problem(
                                        kind.field,
                                        "The WAL cannot move back to the data volume. Put the field back, with a size of at least "
                                                + largest + ".")
                                : new Problem(
                                        kind.field + (ceiling.isPresent() ? ".growTo" : ".size"),
                                        "A volume cannot shrink. Set it to at least " + largest + "."
                                                + (ceiling.isEmpty()
                                                                && seen.ledger()
                                                                        .map(VolumeGrowth::settings)
                                                                        .flatMap(kind::ceiling)
                                                                        .isPresent()
                                                        ? " Or put growTo back."
                                                        : "")));
            }
        }
        return problems;
    }

    private static Optional<ClusterSpec.Storage> ofNew(Snapshot seen, ClusterSpec spec, VolumeKind kind) {
        return kind.storage(spec)
                .map(given -> kind.ceiling(spec.volumes()).isPresent()
                                && kind.largest(seen).exceeds(given.size())
                        ? new ClusterSpec.Storage(kind.largest(seen), given.storageClass())
                        : given);
    }

    private static Optional<Progress> grow(
            PlanBuilder draft, String name, Instance.Claim claim, Bytes asked, Bytes grown) {
        if (grown.exceeds(asked)
                && grown.exceeds(claim.requested().size())
                && !draft.seen.references().fixedClaims().contains(name)) {
            draft.then(new Step.GrowClaim(name, grown));
            String growing = "Growing the volume of " + name + " to " + grown + ", before it fills.";
            if (!draft.ledger().changes().noted().containsKey(growing)) {
                draft.announce(Occurrence.VolumeGrowing, growing);
            }
            draft.note(growing, 0);
        } else if (asked.exceeds(claim.requested().size())) {
            draft.then(new Step.GrowClaim(name, asked));
        }
        return claim.capacity().value() > 0 && asked.exceeds(claim.capacity())
                ? Optional.of(new Progress.Blocked(
                        Reason.Resizing,
                        "The volume of " + name + " is growing to " + asked + ". If that lasts, kubectl describe pvc "
                                + name + " says why."))
                : Optional.empty();
    }
}
