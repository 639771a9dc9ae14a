package io.hugepg.controller.patroni;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.plan.failover.FailoverRules;
import io.hugepg.core.plan.pooler.HbaInForce;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The configuration that Patroni holds for the whole cluster, as JSON. */
public final class DynamicConfig {
    /** The parameter that carries {@link PatroniConfig#parameterMark()}. */
    public static final String MARK = "hugepg.config";

    private static final String RESTORE_COMMAND = "bash " + PodPaths.PATRONI + "/wal-get.sh %f %p || exit 1";
    private static final String CLONE = PatroniFiles.python("clone.py");

    private DynamicConfig() {}

    static String render(Ledger ledger, List<String> poolerAddresses) {
        PatroniConfig config = Objects.requireNonNull(ledger.config());
        FailoverRules rules = FailoverRules.of(ledger);
        Map<String, String> parameters = config.reloadableInForce();
        parameters.putAll(config.clusterWide().parameters());
        parameters.put(MARK, config.parameterMark());
        // A standby that asks for an unknown parameter would leave an error in the log each time.
        parameters.putIfAbsent(PatroniConfig.NOTICE, "none");
        parameters.put("hugepg.cluster", StandbyOrder.heirName(ledger.identity().owner()));
        parameters.put("hugepg.precedence", Long.toString(ledger.precedence()));
        // These go in the dynamic configuration, not the pod's file, so that a running Patroni picks them up by itself.
        Map<String, Object> postgresql = Map.of(
                "parameters",
                parameters,
                "pg_hba",
                HbaInForce.of(ledger, poolerAddresses),
                "use_slots",
                true,
                "recovery_conf",
                Map.of("restore_command", RESTORE_COMMAND),
                "create_replica_methods",
                List.of("hugepg"),
                "hugepg",
                config.following() == null ? Map.of("command", CLONE) : Map.of("command", CLONE, "no_leader", 1),
                "pre_promote",
                rules.guarded()
                        ? PatroniFiles.python(
                                "leadership.py may-promote " + (rules.synchronous() ? "" : "a") + "synchronous")
                        : "");
        Map<String, Object> all = new HashMap<>(Map.ofEntries(
                Map.entry("ttl", 20),
                Map.entry("loop_wait", 2),
                Map.entry("retry_timeout", 5),
                Map.entry("failsafe_mode", true),
                Map.entry("synchronous_mode", rules.synchronous() ? "quorum" : "off"),
                Map.entry("synchronous_mode_strict", rules.strict()),
                Map.entry("maximum_lag_on_failover", rules.mostLag()),
                Map.entry("primary_start_timeout", rules.startSeconds()),
                // A former primary may have more WAL than its successor, on an abandoned timeline.
                Map.entry("check_timeline", true),
                // Patroni would drop every idle slot that it does not know.
                Map.entry("ignore_slots", List.of(Map.of("type", "logical"), Map.of("type", "physical"))),
                // Patroni keeps recreating the slot of a removed instance for this long.
                Map.entry("member_slots_ttl", "10s"),
                Map.entry("postgresql", postgresql)));
        Optional.ofNullable(config.following()).ifPresent(following -> all.put("standby_cluster", standby(following)));
        return Json.write(all);
    }

    /** The host is the socket of {@code standby_relay.py}. */
    private static Map<String, Object> standby(PatroniConfig.Following following) {
        Map<String, Object> standby =
                new HashMap<>(Map.of("restore_command", RESTORE_COMMAND, "create_replica_methods", List.of("hugepg")));
        if (following.streams()) {
            standby.putAll(Map.of("host", "/tmp/standby", "port", Names.POSTGRES_PORT));
        }
        if (!following.slot().isEmpty()) {
            standby.put("primary_slot_name", following.slot());
        }
        return standby;
    }
}
