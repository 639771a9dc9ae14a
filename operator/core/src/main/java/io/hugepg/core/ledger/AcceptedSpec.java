package io.hugepg.core.ledger;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.spec.VolumeSettings;
import io.hugepg.core.spec.Warming;
import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What needs no new pod and is no Postgres setting, from the last spec that was accepted.
 *
 * @param origin the backup that the data was restored from, or will be
 * @param standby the last source, which stays until a promotion has ended
 */
public record AcceptedSpec(
        Access access,
        @Nullable String tlsSecret,
        @Nullable String clients,
        @Nullable BackupPolicy backup,
        @Nullable RestoreSource origin,
        PlatformSettings platform,
        VolumeSettings volumes,
        @Nullable PoolerSpec pooler,
        @Nullable Warming warming,
        @Nullable StandbySource standby) {
    /** An import brings its own roles and databases, so the declared ones wait for its end. */
    public AcceptedSpec withoutAccess() {
        return new AcceptedSpec(
                new Access(List.of(), List.of()),
                tlsSecret,
                clients,
                backup,
                origin,
                platform,
                volumes,
                pooler,
                warming,
                standby);
    }

    /** A mistake in one label must not take it off every object, so the last accepted metadata then stands. */
    public static ExtraMetadata metadataInForce(
            Optional<AcceptedSpec> accepted, ExtraMetadata given, List<Problem> problems) {
        return accepted.filter(any -> !problems.isEmpty())
                .map(last -> last.platform().metadata())
                .orElse(given);
    }
}
