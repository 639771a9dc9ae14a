package io.hugepg.kube.cluster;

import io.hugepg.api.DeclaredPod;
import io.hugepg.api.DeclaredServices;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.access.KeyReference;
import io.hugepg.core.spec.Addresses;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.core.spec.ServiceSettings;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.UserMetadata;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Parses the fields of {@link PlatformSettings}. */
final class PlatformReader {

    private final Consumer<Problem> problems;

    private PlatformReader(Consumer<Problem> problems) {
        this.problems = problems;
    }

    static PlatformSettings read(PostgresClusterSpec spec, Consumer<Problem> problems) {
        PlatformReader reader = new PlatformReader(problems);
        DeclaredPod pod = Objects.requireNonNullElse(spec.pod(), DeclaredPod.NONE);
        return new PlatformSettings(
                UserMetadata.read(spec.metadata(), problems),
                ExtraMetadata.read("spec.pod", pod.labels(), pod.annotations(), problems),
                Optional.ofNullable(spec.services()).map(reader::services).orElse(Map.of()),
                Optional.ofNullable(spec.tls()).map(reader::extraNames).orElse(List.of()),
                !Boolean.FALSE.equals(spec.disruptionBudgets()),
                Optional.ofNullable(spec.monitoring())
                        .map(PostgresClusterSpec.Monitoring::queries)
                        .orElse(List.of())
                        .stream()
                        .map(file -> new KeyReference(false, file.configMap(), file.key()))
                        .distinct()
                        .toList());
    }

    private Map<String, ServiceSettings> services(DeclaredServices given) {
        Map<String, ServiceSettings> services = new TreeMap<>();
        Map.of(
                        "rw",
                        Optional.ofNullable(given.rw()),
                        "ro",
                        Optional.ofNullable(given.ro()),
                        "r",
                        Optional.ofNullable(given.r()),
                        "pooler",
                        Optional.ofNullable(given.pooler()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(entry -> entry.getValue()
                        .ifPresent(found ->
                                services.put(entry.getKey(), service("spec.services." + entry.getKey(), found))));
        return services;
    }

    private ServiceSettings service(String field, DeclaredServices.Exposure given) {
        return ServiceSettings.read(
                field,
                given.type() == null ? null : given.type().name(),
                ExtraMetadata.read(field, given.labels(), given.annotations(), problems),
                Objects.requireNonNullElse(given.loadBalancerSourceRanges(), List.of()),
                problems);
    }

    private List<String> extraNames(PostgresClusterSpec.Tls tls) {
        return Addresses.extraNames(
                Objects.requireNonNullElse(tls.extraNames(), List.of()), tls.secretName() != null, problems);
    }
}
