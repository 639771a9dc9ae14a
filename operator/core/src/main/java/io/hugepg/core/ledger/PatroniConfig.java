package io.hugepg.core.ledger;

import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.settings.ConfigFile;
import io.hugepg.core.settings.Hba;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.text.Digest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The configuration that Patroni holds for the whole cluster.
 *
 * @param ceiling the largest capacity that any instance may still start with. It falls later than {@code clusterWide},
 *     because a replica starts with the values in its {@code pg_control} when those are larger.
 * @param closed true while an operation keeps clients out, and else null
 * @param following null unless the cluster is a standby
 */
public record PatroniConfig(
        ClusterWide clusterWide,
        Capacity ceiling,
        Map<String, String> reloadable,
        List<String> hba,
        Durability durability,
        List<String> ident,
        @Nullable Boolean closed,
        @Nullable Following following) {
    /** A parameter through which a primary tells its standbys of larger settings to come, or that it has handed over. */
    public static final String NOTICE = "hugepg.notice";

    /**
     * How Patroni runs a standby.
     *
     * @param slot at the source; may be empty
     * @param handedOver where its own writes ended, until it has followed its source beyond that
     * @param heir see {@link StandbyOrder#heir}
     * @param archiving whether it still has a stanza, which gets its last WAL
     */
    public record Following(
            boolean streams, String slot, @Nullable WalEnd handedOver, String heir, boolean archiving) {}

    /** A position in the WAL. */
    public record WalEnd(long timeline, long end) {}

    public PatroniConfig withFollowing(@Nullable Following next) {
        return new PatroniConfig(clusterWide, ceiling, reloadable, hba, durability, ident, closed, next);
    }

    /** A standby has no commits to wait for. */
    public boolean synchronous() {
        return durability != Durability.ASYNCHRONOUS && following == null;
    }

    public Map<String, String> reloadableInForce() {
        Map<String, String> parameters = new TreeMap<>(reloadable);
        if (following != null && !following.archiving) {
            parameters.put("archive_command", "true");
        }
        if (following != null && following.handedOver != null) {
            parameters.put(
                    NOTICE,
                    "handed_over=" + following.handedOver.timeline + " end=" + following.handedOver.end + " heir="
                            + following.heir);
        }
        return parameters;
    }

    public PatroniConfig with(ClusterWide settings, Capacity largest) {
        return new PatroniConfig(settings, largest, reloadable, hba, durability, ident, closed, following);
    }

    public PatroniConfig admittingClients(boolean admits) {
        return new PatroniConfig(
                clusterWide, ceiling, reloadable, hba, durability, ident, admits ? null : true, following);
    }

    /** The lines of {@code pg_hba.conf}. */
    public List<String> hbaInForce() {
        return closed == null ? hba : Hba.FIRST;
    }

    /** A digest by which a running server reports which configuration it has loaded. */
    public String mark() {
        return parameterMark() + identMark();
    }

    /** The part of the mark that is set as a Postgres parameter. */
    public String parameterMark() {
        return Digest.of(ConfigFile.render(clusterWide.parameters())
                + ConfigFile.render(reloadableInForce())
                + hbaInForce()
                + durability);
    }

    /** The part that is a comment in {@code pg_ident.conf}, which Patroni writes only when it is told to reload. */
    public String identMark() {
        return ident.isEmpty() ? "" : "+" + Digest.of(ident.toString());
    }
}
