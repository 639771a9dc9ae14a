package io.hugepg.core.plan.volume;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.VolumeSettings;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** The volumes that an instance can have. */
enum VolumeKind {
    DATA("spec.storage"),
    WAL("spec.walStorage");

    final String field;

    VolumeKind(String field) {
        this.field = field;
    }

    String claimName(String instance) {
        return this == DATA ? instance : Instance.walClaimOf(instance);
    }

    Optional<Instance.Claim> boundClaim(Instance instance) {
        return (this == DATA ? instance.claim() : instance.walClaim()).filter(Instance.Claim::bound);
    }

    Optional<ClusterSpec.Storage> storage(ClusterSpec spec) {
        return Optional.ofNullable(
                this == DATA ? spec.storage() : spec.volumes().wal());
    }

    Optional<Bytes> ceiling(VolumeSettings settings) {
        return Optional.ofNullable(this == DATA ? settings.growTo() : settings.walGrowTo());
    }

    Bytes largest(Snapshot seen) {
        return seen.instances().stream()
                .flatMap(instance -> boundClaim(instance).stream())
                .map(claim -> claim.requested().size())
                .max(Comparator.naturalOrder())
                .orElse(Bytes.ZERO);
    }

    Optional<PodReport.Filling> filling(Instance instance) {
        return Optional.ofNullable(instance.report().filling().get(name().toLowerCase(Locale.ROOT)));
    }
}
