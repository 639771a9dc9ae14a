package io.hugepg.controller.patroni;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hugepg.core.cluster.Durability;
import io.hugepg.core.cluster.Patroni;
import io.hugepg.core.cluster.SharedConfig;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ConfigMaps in which Patroni keeps its state, all of it in annotations. They outlive the resource. */
public final class PatroniState {
    public static final String CONFIG = "config";
    public static final String LEADER = "leader";
    public static final String SYNC = "sync";
    public static final String FAILOVER = "failover";
    public static final List<String> KEYS = List.of(CONFIG, LEADER, SYNC, FAILOVER);

    /** The parameter that carries {@link SharedConfig#mark()}. */
    public static final String MARK = "hugepg.config";

    private static final String INITIALIZE = "initialize";
    private static final String RENEWED = "renewTime";
    private static final Set<String> HEARTBEAT = Set.of(RENEWED, "optime", "slots", "retain_slots", "failsafe");

    private PatroniState() {}

    /** The cluster-wide configuration, and the identifier that keeps Patroni from taking other data for ours. */
    public static ConfigMap config(Names names, SharedConfig config, @Nullable String systemId) {
        ObjectMetaBuilder metadata = names.kept(names.patroniState(CONFIG)).addToAnnotations(CONFIG, dynamic(config));
        if (systemId != null) {
            metadata.addToAnnotations(INITIALIZE, systemId);
        }
        return new ConfigMapBuilder().withMetadata(metadata.build()).build();
    }

    /** The ConfigMaps that only Patroni fills. We create them, so that its Role need not allow creating any. */
    public static List<ConfigMap> blanks(Names names) {
        return Stream.of(LEADER, SYNC, FAILOVER)
                .map(key -> new ConfigMapBuilder()
                        .withMetadata(names.kept(names.patroniState(key)).build())
                        .build())
                .toList();
    }

    /** Reads the state, given a look-up of ConfigMaps by name and what the operator itself has under way. */
    public static Patroni read(
            Names names, Function<String, Optional<ConfigMap>> configMaps, boolean asked, Set<String> warm) {
        BiFunction<String, String, Optional<String>> value = (key, annotation) -> configMaps
                .apply(names.patroniState(key))
                .map(map -> map.getMetadata().getAnnotations().get(annotation))
                .filter(text -> !text.isEmpty());
        return new Patroni(
                value.apply(CONFIG, INITIALIZE),
                value.apply(LEADER, LEADER).map(PatroniState::instanceOf),
                value.apply(LEADER, RENEWED).flatMap(PatroniState::time),
                value.apply(SYNC, "sync_standby").stream()
                        .flatMap(members -> Arrays.stream(members.split(",")))
                        .map(PatroniState::instanceOf)
                        .collect(Collectors.toSet()),
                asked || value.apply(FAILOVER, LEADER).isPresent(),
                warm);
    }

    /** Patroni names a member after its pod. */
    public static String instanceOf(String member) {
        return member.strip().replaceFirst("-0$", "");
    }

    /** A ConfigMap's annotations, less those that the leader rewrites every few seconds. */
    public static Map<String, String> withoutHeartbeat(ConfigMap map) {
        Map<String, String> annotations = new HashMap<>(map.getMetadata().getAnnotations());
        annotations.keySet().removeAll(HEARTBEAT);
        return annotations;
    }

    private static String dynamic(SharedConfig config) {
        Map<String, String> parameters = new TreeMap<>(config.reloadable());
        parameters.putAll(config.clusterWide().parameters());
        parameters.put(MARK, config.mark());
        return Json.write(Map.of(
                "ttl",
                20,
                "loop_wait",
                2,
                "retry_timeout",
                5,
                "failsafe_mode",
                true,
                "synchronous_mode",
                config.durability() == Durability.ASYNCHRONOUS ? "off" : "quorum",
                "synchronous_mode_strict",
                config.durability() == Durability.STRICT_SYNCHRONOUS,
                "postgresql",
                Map.of("parameters", parameters, "pg_hba", config.hba(), "use_slots", true)));
    }

    private static Optional<Instant> time(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
