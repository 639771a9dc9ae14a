package io.hugepg.core.sizing;

import io.hugepg.core.memory.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The size of the shared memory segment where Postgres cannot be asked. On PostgreSQL 17 and 18 it is never below
 * {@code postgres -C shared_memory_size}, and at most 3% or 16Mi above. Other versions are taken for the nearer of the
 * two.
 *
 * @param unknownLibraries preloaded libraries whose shared memory is not counted
 */
public record SegmentEstimate(Bytes segment, List<String> unknownLibraries) {
    private static final Set<String> KNOWN_LIBRARIES =
            Set.of(SegmentModel.STATEMENTS, "pg_prewarm", "auto_explain", "auth_delay", "passwordcheck", "plpgsql");

    // The model's own error is a few MiB either way. These put it on the safe side.
    private static final double FACTOR = 1.01;
    private static final long MARGIN_MEBIBYTES = 4;

    /** Far beyond any machine, and small enough to add to. */
    private static final double LARGEST_MEBIBYTES = 1L << 40;

    public SegmentEstimate {
        unknownLibraries = List.copyOf(unknownLibraries);
    }

    /**
     * Takes values as {@code postgresql.conf} has them. An absent one has Postgres's default.
     *
     * @throws IllegalArgumentException if Postgres could not read a value that sizes the segment
     */
    public static SegmentEstimate of(Map<String, String> parameters, int major) {
        RawSettings settings = new RawSettings(parameters);
        double mebibytes = new SegmentModel(settings, major).bytes() * FACTOR / (1 << 20);
        return new SegmentEstimate(
                Bytes.mebi((long) Math.ceil(Math.max(0, Math.min(mebibytes, LARGEST_MEBIBYTES))) + MARGIN_MEBIBYTES),
                settings.libraries().stream()
                        .filter(library -> !KNOWN_LIBRARIES.contains(library))
                        .toList());
    }
}
