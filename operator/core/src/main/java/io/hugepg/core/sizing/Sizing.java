package io.hugepg.core.sizing;

import io.hugepg.core.memory.Bytes;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What Postgres said of one image and its settings.
 *
 * @param major the major version of PostgreSQL
 * @param segment the main shared memory segment
 * @param needsRestart the names in the settings' parameters that Postgres reads only at start, sorted
 * @param collations the versions of the image's libc and ICU, by their letters in {@code pg_collation.collprovider}
 * @param pgBackRest its version, as major × 100 + minor; null if that is not known
 */
public record Sizing(
        int major,
        Bytes segment,
        Set<String> needsRestart,
        Map<String, String> collations,
        @Nullable Integer pgBackRest) {
    public Sizing {
        needsRestart = Collections.unmodifiableSet(new TreeSet<>(needsRestart));
    }
}
