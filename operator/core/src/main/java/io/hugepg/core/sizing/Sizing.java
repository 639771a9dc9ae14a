package io.hugepg.core.sizing;

import io.hugepg.core.memory.Bytes;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What Postgres said of one image and its settings.
 *
 * @param major the major version of PostgreSQL
 * @param segment the main shared memory segment
 * @param needsRestart the names in the settings' parameters that Postgres reads only at start, sorted
 * @param collations the versions of the image's libc and ICU, by their letters in {@code pg_collation.collprovider}
 */
public record Sizing(int major, Bytes segment, Set<String> needsRestart, Map<String, String> collations) {
    public Sizing {
        needsRestart = Collections.unmodifiableSet(new TreeSet<>(needsRestart));
    }
}
