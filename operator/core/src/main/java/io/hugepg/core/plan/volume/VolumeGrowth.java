package io.hugepg.core.plan.volume;

import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.spec.VolumeSettings;
import io.hugepg.core.status.Occurrence;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides how large a volume with a {@code growTo} should be. All instances get one size, as they hold the same data. */
public final class VolumeGrowth {
    private static final double FULL = 0.8;
    /** A cloud allows a volume only a few changes a day, so each step is large. */
    private static final double STEP = 1.5;

    private VolumeGrowth() {}

    /** A cause that keeps a volume from growing, now or soon. */
    public record Limit(Occurrence reason, String message) {}

    /**
     * A volume asks for no step until its last one has arrived. A report that predates that step asks for none either, as it
     * is held against the size that was requested.
     */
    static Bytes wanted(Snapshot seen, VolumeKind kind, Bytes ceiling) {
        Bytes size = kind.largest(seen);
        long needed = needed(seen, kind, claim -> !claim.requested().size().exceeds(claim.capacity()));
        Bytes next = needed > FULL * size.value() ? roundUp(STEP * Math.max(needed, size.value())) : size;
        return Collections.min(List.of(next, ceiling));
    }

    public static List<Limit> limits(Snapshot seen, Ledger ledger) {
        VolumeSettings settings = settings(ledger);
        return Stream.of(VolumeKind.values())
                .flatMap(kind -> kind.ceiling(settings).flatMap(ceiling -> limit(seen, kind, ceiling)).stream())
                .toList();
    }

    static VolumeSettings settings(Ledger ledger) {
        return Optional.ofNullable(ledger.acceptedSpec())
                .map(AcceptedSpec::volumes)
                .orElse(VolumeSettings.USUAL);
    }

    private static Optional<Limit> limit(Snapshot seen, VolumeKind kind, Bytes ceiling) {
        Optional<String> fixed = seen.instances().stream()
                .map(instance -> kind.claimName(instance.name()))
                .filter(seen.references().fixedClaims()::contains)
                .findFirst();
        if (fixed.isPresent()) {
            return Optional.of(
                    new Limit(
                            Occurrence.VolumeCannotGrow,
                            "The StorageClass of claim " + fixed.get() + " does not allow expansion, so " + kind.field
                                    + ".growTo does nothing for it. Set allowVolumeExpansion on the class, or rebuild the instance in another."));
        }
        return needed(seen, kind, any -> true) * STEP > ceiling.value()
                ? Optional.of(new Limit(
                        Occurrence.VolumeNearCeiling,
                        "A volume will soon hold over two thirds of " + kind.field + ".growTo, which is " + ceiling
                                + ". Raise it, or free some space."))
                : Optional.empty();
    }

    private static long needed(Snapshot seen, VolumeKind kind, Predicate<Instance.Claim> counted) {
        return seen.instances().stream()
                .mapToLong(instance -> kind.boundClaim(instance)
                        .filter(counted)
                        .map(claim -> needed(kind.filling(instance), claim))
                        .orElse(0L))
                .max()
                .orElse(0);
    }

    /** A file system far larger than its claim is shared, as a node's own disk is, and growing the claim frees nothing. */
    private static long needed(Optional<PodReport.Filling> report, Instance.Claim claim) {
        long size = Math.max(claim.requested().size().value(), claim.capacity().value());
        return report.filter(filling -> filling.size() <= 1.25 * size)
                .map(filling -> Math.min(filling.needed(), 1L << 50))
                .orElse(0L);
    }

    private static Bytes roundUp(double bytes) {
        long unit = bytes < Bytes.gibi(4).value()
                ? Bytes.mebi(64).value()
                : Bytes.gibi(1).value();
        return new Bytes((long) Math.ceil(bytes / unit) * unit);
    }
}
