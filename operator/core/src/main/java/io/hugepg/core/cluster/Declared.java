package io.hugepg.core.cluster;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.Archive;
import io.hugepg.core.backup.Source;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Provisions} that are in force.
 *
 * @param origin the backup that the data came from, or is to come from
 */
public record Declared(
        Access access,
        @Nullable String tlsSecret,
        @Nullable String clients,
        @Nullable Archive archive,
        @Nullable Source origin) {}
