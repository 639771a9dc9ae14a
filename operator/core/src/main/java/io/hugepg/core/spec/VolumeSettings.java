package io.hugepg.core.spec;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.status.Problem;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The volume for the WAL, if there is one, and the sizes up to which each volume grows by itself. */
public record VolumeSettings(
        @Nullable Bytes growTo,
        ClusterSpec.@Nullable Storage wal,
        @Nullable Bytes walGrowTo) {
    public static final VolumeSettings USUAL = new VolumeSettings(null, null, null);

    public VolumeSettings withWal(ClusterSpec.@Nullable Storage next) {
        return new VolumeSettings(growTo, next, walGrowTo);
    }

    public static void checkCeiling(String field, Bytes size, Bytes ceiling, Consumer<Problem> problems) {
        if (size.exceeds(ceiling)) {
            problems.accept(
                    new Problem(field + ".growTo", "It is below the size, " + size + ". Raise it, or remove it."));
        }
    }

    public void checkRoomForWal(Settings postgres, Consumer<Problem> problems) {
        if (wal != null && postgres.walNeeded().exceeds(wal.size())) {
            problems.accept(new Problem(
                    "spec.walStorage.size",
                    "max_wal_size, with the larger of max_slot_wal_keep_size and wal_keep_size, allows "
                            + postgres.walNeeded() + " of WAL. Raise the size to at least that, or lower those."));
        }
    }
}
