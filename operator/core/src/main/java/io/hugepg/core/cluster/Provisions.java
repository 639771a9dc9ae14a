package io.hugepg.core.cluster;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.Policy;
import io.hugepg.core.backup.Source;
import org.jspecify.annotations.Nullable;

/**
 * What a spec declares around its instances.
 *
 * @param clients the peers that a NetworkPolicy admits, as JSON; null for no policy
 */
public record Provisions(
        Access access,
        @Nullable String tlsSecret,
        @Nullable String clients,
        @Nullable Policy backup,
        @Nullable Source restore) {
    public static Provisions none(String cluster) {
        return new Provisions(Access.of(cluster), null, null, null, null);
    }
}
