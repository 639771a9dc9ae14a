package io.hugepg.core.spec;

import io.hugepg.core.memory.Bytes;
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
}
