package io.hugepg.kube.cluster;

import io.hugepg.api.DeclaredPod;
import io.hugepg.api.DeclaredServices;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.access.KeyReference;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.core.spec.ServiceSettings;
import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.UserMetadata;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses the fields of {@link PlatformSettings}. */
final class PlatformReader {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final String IPV4 = OCTET + "(\\." + OCTET + "){3}";
    private static final String IPV6 =
            "(?:([0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|(?!(.*[0-9a-f](:|$)){8})([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,6})?::([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,6})?)";
    private static final Pattern ADDRESS = Pattern.compile(IPV4 + "|" + IPV6);
    private static final Pattern NETWORK =
            Pattern.compile(IPV4 + "/(3[0-2]|[12]?\\d)|" + IPV6 + "/(12[0-8]|1[01]\\d|[1-9]?\\d)");
    private static final Pattern HOST = Pattern.compile("(\\*\\.)?([a-z0-9][-a-z0-9]{0,62}\\.)*[a-z][-a-z0-9]{0,62}");
    private static final int LONGEST = 253;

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
                        Optional.ofNullable(given.r()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(entry -> entry.getValue()
                        .ifPresent(found ->
                                services.put(entry.getKey(), service("spec.services." + entry.getKey(), found))));
        return services;
    }

    private ServiceSettings service(String field, DeclaredServices.Exposure given) {
        DeclaredServices.Type type = given.type();
        List<String> ranges = Stream.ofNullable(given.loadBalancerSourceRanges())
                .flatMap(List::stream)
                .map(range -> network(field + ".loadBalancerSourceRanges", range))
                .toList();
        if (!ranges.isEmpty() && type != DeclaredServices.Type.LoadBalancer) {
            problems.accept(new Problem(
                    field + ".loadBalancerSourceRanges",
                    "Only a load balancer applies these. Set type to LoadBalancer, or use spec.networkPolicy."));
        }
        return new ServiceSettings(
                type == null ? null : type.name(),
                ExtraMetadata.read(field, given.labels(), given.annotations(), problems),
                ranges);
    }

    /** A bare address is a network of one. */
    private String network(String field, String typed) {
        String text = Excerpt.line(typed, LONGEST).toLowerCase(Locale.ROOT);
        if (ADDRESS.matcher(text).matches()) {
            return text + (text.contains(":") ? "/128" : "/32");
        }
        if (!NETWORK.matcher(text).matches()) {
            problems.accept(new Problem(
                    field, "\"" + text + "\" is not a network. Write it as 192.0.2.0/24, one to an entry."));
        }
        return text;
    }

    private List<String> extraNames(PostgresClusterSpec.Tls tls) {
        String field = "spec.tls.extraNames";
        List<String> names = Stream.ofNullable(tls.extraNames())
                .flatMap(List::stream)
                .map(name ->
                        Excerpt.line(name, LONGEST).toLowerCase(Locale.ROOT).replaceFirst("\\.$", ""))
                .distinct()
                .toList();
        names.stream()
                .filter(name ->
                        !HOST.matcher(name).matches() && !ADDRESS.matcher(name).matches())
                .forEach(
                        name -> problems.accept(
                                new Problem(
                                        field,
                                        "\"" + name
                                                + "\" is not a host name or an IP address. Write it as db.example.com, with no scheme or port.")));
        if (!names.isEmpty() && tls.secretName() != null) {
            problems.accept(
                    new Problem(
                            field,
                            "The operator cannot add names to the certificate in secretName. Have your issuer add them, and remove this field."));
        }
        return names;
    }
}
