package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.backup.Repository;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.RunAs;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a benchmark's Jobs take from a cluster. It is fixed at the start, so that every pool runs the same.
 *
 * @param copy null for generated data
 */
public record Borrowed(
        String image,
        List<String> pullSecrets,
        RunAs ids,
        Bytes sharedBuffers,
        @Nullable Copy copy) {

    /**
     * How to restore the cluster's backup.
     *
     * @param volume for the copy, and for the one that the runs change
     */
    public record Copy(Repository repository, int preparedTransactions, ClusterSpec.Storage volume) {}

    private static final Bytes ROOM_FOR_WAL = Bytes.gibi(4);

    /** The primary's shape, since a change reaches that last. Empty until the cluster has an instance. */
    public static Optional<PodShape> shape(Ledger ledger) {
        return Optional.ofNullable(ledger.identity().primary())
                .map(ledger.members()::get)
                .map(InstanceRecord::proven);
    }

    public static Borrowed from(Ledger ledger, PodShape shape, boolean restored) {
        ClusterSpec.Storage own = Objects.requireNonNull(ledger.storage());
        return new Borrowed(
                shape.image(),
                shape.pullSecrets(),
                shape.extrasOrNone().runAs(),
                shape.sharedBuffers(),
                ledger.archive()
                        .filter(any -> restored)
                        .map(archive -> new Copy(
                                archive.policy().repository(),
                                shape.sizedFor().preparedTransactions(),
                                new ClusterSpec.Storage(own.size().times(2).plus(ROOM_FOR_WAL), own.storageClass())))
                        .orElse(null));
    }

    /** The shared memory beside the buffers and their descriptors, less the pool for parallel queries. */
    public static Bytes extraSegment(PodShape shape) {
        long buffers = shape.sharedBuffers().value();
        return new Bytes(Math.max(
                0,
                shape.segment().value()
                        - buffers
                        - buffers / 32
                        - QueryMemory.parallel(shape.settings())
                                .orElse(Bytes.ZERO)
                                .value()));
    }
}
