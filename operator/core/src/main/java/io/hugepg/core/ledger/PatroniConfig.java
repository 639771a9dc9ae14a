package io.hugepg.core.ledger;

import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.settings.ConfigFile;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.text.Digest;
import java.util.List;
import java.util.Map;

/**
 * What Patroni holds for the whole cluster.
 *
 * @param ceiling the largest capacity that any instance may still start with. A replica starts with the values in its
 *     {@code pg_control} when those are larger than the configured ones, so this falls later than {@code clusterWide}.
 */
public record PatroniConfig(
        ClusterWide clusterWide,
        Capacity ceiling,
        Map<String, String> reloadable,
        List<String> hba,
        Durability durability) {

    public PatroniConfig with(ClusterWide settings, Capacity largest) {
        return new PatroniConfig(settings, largest, reloadable, hba, durability);
    }

    /** Set as a parameter beside the others, so that a running Postgres can say which configuration it has loaded. */
    public String mark() {
        return Digest.of(
                ConfigFile.render(clusterWide.parameters()) + ConfigFile.render(reloadable) + hba + durability);
    }
}
