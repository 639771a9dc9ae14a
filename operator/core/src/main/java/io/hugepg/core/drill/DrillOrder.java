package io.hugepg.core.drill;

import io.hugepg.core.backup.DrillPolicy;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.spec.ClusterSpec;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a drill's Job is made from.
 *
 * @param shape an instance's, for the image, the libraries and the user's additions
 * @param storage as large as the largest instance's volumes together
 */
public record DrillOrder(WalArchive archive, DrillPolicy policy, PodShape shape, ClusterSpec.Storage storage) {
    /** Empty until an instance has the stanza's image and can reach its repository. */
    public static Optional<DrillOrder> of(Snapshot seen, Ledger ledger) {
        Stream<Bytes> present = ledger.members().keySet().stream()
                .map(name -> seen.instance(name)
                        .claims()
                        .map(claim -> claim.requested().size())
                        .reduce(Bytes.ZERO, Bytes::plus));
        return ledger.archive()
                .flatMap(archive -> ledger.members().values().stream()
                        .map(InstanceRecord::shape)
                        .filter(shape -> shape.image().equals(ledger.pins().image())
                                && shape.attached().reaches(archive.policy().repository()))
                        .findFirst()
                        .map(shape -> {
                            ClusterSpec.Storage usual = Objects.requireNonNull(ledger.storage());
                            return new DrillOrder(
                                    archive,
                                    Objects.requireNonNullElse(archive.policy().drill(), DrillPolicy.ON_DEMAND),
                                    shape,
                                    new ClusterSpec.Storage(
                                            present.reduce(
                                                    usual.size(), (one, other) -> one.exceeds(other) ? one : other),
                                            usual.storageClass()));
                        }));
    }
}
