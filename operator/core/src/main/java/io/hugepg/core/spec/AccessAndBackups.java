package io.hugepg.core.spec;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.RestoreSource;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a spec that are not about its instances: access, TLS, backups and the restore.
 *
 * @param clients the peers that a NetworkPolicy admits, as JSON; null for no policy
 */
public record AccessAndBackups(
        Access access,
        @Nullable String tlsSecret,
        @Nullable String clients,
        @Nullable BackupPolicy backup,
        @Nullable RestoreSource restore) {
    public static AccessAndBackups none(String cluster) {
        return new AccessAndBackups(Access.of(cluster), null, null, null, null);
    }
}
