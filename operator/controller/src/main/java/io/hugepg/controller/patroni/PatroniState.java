package io.hugepg.controller.patroni;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PatroniView;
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

    public static final String INITIALIZE = "initialize";

    /** On the ConfigMap {@link #SYNC}, and read by {@code leadership.py}. */
    public static final String SUCCESSOR = "hugepg.io/successor";

    private static final String RENEWED = "renewTime";
    private static final Set<String> HEARTBEAT = Set.of(RENEWED, "slots", "retain_slots", "failsafe");

    private PatroniState() {}

    /**
     * The cluster-wide configuration, and the system identifier that keeps Patroni from accepting another database's
     * data.
     */
    public static ConfigMap config(Names names, Ledger ledger, List<String> poolerAddresses) {
        String systemId = ledger.database().systemId();
        ObjectMetaBuilder metadata = names.kept(names.patroniState(CONFIG))
                .addToAnnotations(CONFIG, DynamicConfig.render(ledger, poolerAddresses));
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

    /** Reads Patroni's state. {@code asked} is whether the operator has a switchover or a restart under way. */
    public static PatroniView read(
            Names names, Function<String, Optional<ConfigMap>> configMaps, boolean asked, Set<String> warm) {
        BiFunction<String, String, Optional<String>> value = (key, annotation) -> configMaps
                .apply(names.patroniState(key))
                .map(map -> map.getMetadata().getAnnotations().get(annotation))
                .filter(text -> !text.isEmpty());
        return new PatroniView(
                value.apply(CONFIG, INITIALIZE),
                value.apply(LEADER, LEADER).map(PatroniState::instanceOf),
                value.apply(LEADER, RENEWED).flatMap(PatroniState::time),
                value.apply(SYNC, "sync_standby").stream()
                        .flatMap(members -> Arrays.stream(members.split(",")))
                        .map(PatroniState::instanceOf)
                        .collect(Collectors.toSet()),
                asked || value.apply(FAILOVER, LEADER).isPresent(),
                warm,
                new PatroniView.Records(
                        value.apply(SYNC, LEADER).isPresent(),
                        value.apply(LEADER, "optime").isPresent(),
                        value.apply(SYNC, SUCCESSOR).map(PatroniState::instanceOf),
                        configMaps
                                .apply(names.patroniState(CONFIG))
                                .filter(map -> ""
                                        .equals(map.getMetadata()
                                                .getAnnotations()
                                                .get(INITIALIZE)))
                                .isPresent()));
    }

    /** Whether Patroni has taken a request for a switchover, and not finished it. */
    public static boolean switchingOver(Names names, List<ConfigMap> configMaps) {
        return configMaps.stream()
                .map(ConfigMap::getMetadata)
                .anyMatch(map -> map.getName().equals(names.patroniState(FAILOVER))
                        && !map.getAnnotations().getOrDefault(LEADER, "").isEmpty());
    }

    /** The annotations of {@link #SYNC} that let only this instance lead. */
    public static Map<String, @Nullable String> naming(String instance, boolean asLastLeader) {
        Map<String, @Nullable String> annotations = new HashMap<>(Map.of(SUCCESSOR, instance));
        if (asLastLeader) {
            annotations.putAll(Map.of(LEADER, Instance.podOf(instance), "quorum", "0"));
            annotations.put("sync_standby", null);
        }
        return annotations;
    }

    /** By ConfigMap, the annotations that make Patroni forget one database, and let this instance lead the next. */
    public static Map<String, Map<String, @Nullable String>> reset(String instance) {
        return Map.of(
                CONFIG,
                removing("history", "failsafe"),
                LEADER,
                removing(
                        LEADER,
                        "optime",
                        "slots",
                        "retain_slots",
                        "failsafe",
                        "acquireTime",
                        RENEWED,
                        "ttl",
                        "transitions"),
                FAILOVER,
                removing(LEADER, "member", "scheduled_at"),
                SYNC,
                naming(instance, true));
    }

    private static Map<String, @Nullable String> removing(String... keys) {
        Map<String, @Nullable String> annotations = new HashMap<>();
        Stream.of(keys).forEach(key -> annotations.put(key, null));
        return annotations;
    }

    /** Patroni names a member after its pod. */
    public static String instanceOf(String member) {
        return member.strip().replaceFirst("-0$", "");
    }

    /** A ConfigMap's annotations, without those that the leader rewrites every few seconds. */
    public static Map<String, String> withoutHeartbeat(ConfigMap map) {
        Map<String, String> annotations = new HashMap<>(map.getMetadata().getAnnotations());
        // Only the presence of the position matters, not its value.
        annotations.computeIfPresent("optime", (key, position) -> "");
        annotations.keySet().removeAll(HEARTBEAT);
        return annotations;
    }

    private static Optional<Instant> time(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
