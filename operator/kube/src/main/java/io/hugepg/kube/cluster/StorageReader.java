package io.hugepg.kube.cluster;

import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.VolumeSettings;
import io.hugepg.core.status.Problem;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses {@code spec.storage} and {@code spec.walStorage}. */
final class StorageReader {
    private static final Bytes LEAST = Bytes.mebi(256);

    private final ClusterSpec.Storage data;
    private final VolumeSettings settings;

    StorageReader(PostgresClusterSpec spec, Consumer<Problem> problems) {
        this.data = storage("spec.storage", spec.storage(), problems);
        Bytes growTo = ceiling("spec.storage", spec.storage(), data, problems);
        PostgresClusterSpec.Storage given = spec.walStorage();
        if (given == null) {
            this.settings = new VolumeSettings(growTo, null, null);
        } else {
            ClusterSpec.Storage wal = storage("spec.walStorage", given, problems);
            this.settings = new VolumeSettings(growTo, wal, ceiling("spec.walStorage", given, wal, problems));
        }
    }

    ClusterSpec.Storage data() {
        return data;
    }

    VolumeSettings settings() {
        return settings;
    }

    ClusterSpec.Storage holdingWal() {
        return Objects.requireNonNullElse(settings.wal(), data);
    }

    private static ClusterSpec.Storage storage(
            String field, PostgresClusterSpec.Storage given, Consumer<Problem> problems) {
        Optional<Bytes> size = SpecAmounts.read(field + ".size", "storage", given.size(), problems)
                .map(Bytes::new);
        size.ifPresent(found -> SpecAmounts.atLeast(field + ".size", found, LEAST, "10Gi", problems));
        return new ClusterSpec.Storage(
                size.orElse(Bytes.ZERO), Objects.requireNonNullElse(given.storageClassName(), ""));
    }

    private static @Nullable Bytes ceiling(
            String field, PostgresClusterSpec.Storage given, ClusterSpec.Storage storage, Consumer<Problem> problems) {
        Optional<Bytes> ceiling = Optional.ofNullable(given.growTo())
                .flatMap(amount -> SpecAmounts.read(field + ".growTo", "storage", amount, problems))
                .map(Bytes::new);
        ceiling.ifPresent(found -> VolumeSettings.checkCeiling(field, storage.size(), found, problems));
        return ceiling.orElse(null);
    }
}
