package io.hugepg.core.ledger;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.core.spec.VolumeSettings;
import org.jspecify.annotations.Nullable;

/**
 * What needs no new pod and is no Postgres setting, from the last spec that was accepted.
 *
 * @param origin the backup that the data was restored from, or will be
 */
public record AcceptedSpec(
        Access access,
        @Nullable String tlsSecret,
        @Nullable String clients,
        @Nullable BackupPolicy backup,
        @Nullable RestoreSource origin,
        PlatformSettings platform,
        VolumeSettings volumes) {}
