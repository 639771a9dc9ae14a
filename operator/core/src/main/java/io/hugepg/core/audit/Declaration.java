package io.hugepg.core.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a product's own resources say of a Postgres.
 *
 * @param parameters with the product's defaults
 * @param complete false where settings may be in a place that was not read
 */
public record Declaration(
        ProductFields fields, Map<String, String> parameters, Optional<Integer> major, boolean complete) {
    private static final String LIBRARIES = "shared_preload_libraries";
    private static final Pattern UNIT = Pattern.compile("(?i)(?<=[\\d ])([kmgt])(?:ib?|b)$");
    private static final String PATRONI = "spec.patroni.dynamicConfiguration.postgresql.parameters.";

    public static Declaration read(Workload workload, Document.Source source) {
        Declaration declared = switch (workload.product()) {
            case HUGEPG -> hugepg(workload, source);
            case CLOUDNATIVEPG -> cloudNativePg(workload, source);
            case CRUNCHY -> crunchy(workload, source, "postgres-operator.crunchydata.com/v1beta1", "PostgresCluster");
            case PERCONA -> crunchy(workload, source, "pgv2.percona.com/v2", "PerconaPGCluster");
            case ZALANDO -> zalando(workload, source);
            case STACKGRES -> stackGres(workload, source);
            case BITNAMI -> bitnami(workload, source);
            case PLAIN -> plain(workload, source);
        };
        return new Declaration(
                declared.fields, declared.parameters, declared.major.or(workload::majorOfImage), declared.complete);
    }

    private static Declaration hugepg(Workload workload, Document.Source source) {
        Document cluster = source.get("hugepg.io/v1", "postgresclusters", workload.cluster());
        Map<String, String> parameters = new HashMap<>();
        // The spec takes Kubernetes' units too.
        cluster.at("spec", "postgres", "parameters")
                .entries()
                .forEach((name, value) -> parameters.put(
                        name,
                        UNIT.matcher(value)
                                .replaceFirst(unit ->
                                        unit.group(1).toUpperCase(Locale.ROOT).replace('K', 'k') + "B")));
        parameters.putAll(mounted(workload, source));
        parameters.put("huge_pages", workload.requested().isEmpty() ? "off" : "on");
        workload.requested().forEach(pages -> parameters.put("huge_page_size", Remedy.setting(pages.size())));
        return new Declaration(
                ProductFields.in("hpg/" + workload.cluster(), "spec.resources.", "spec.postgres.parameters."),
                parameters,
                Optional.empty(),
                parameters.containsKey("shared_buffers"));
    }

    private static Declaration cloudNativePg(Workload workload, Document.Source source) {
        Document cluster = source.get("postgresql.cnpg.io/v1", "clusters", workload.cluster());
        Map<String, String> parameters = new HashMap<>(Map.of("max_worker_processes", "32"));
        parameters.putAll(cluster.at("spec", "postgresql", "parameters").entries());
        List<String> libraries =
                new ArrayList<>(cluster.at("spec", "postgresql", LIBRARIES).texts());
        // It preloads this library for whoever sets one of its parameters.
        if (parameters.keySet().stream().anyMatch(name -> name.startsWith("pg_stat_statements."))) {
            libraries.add("pg_stat_statements");
        }
        parameters.put(LIBRARIES, String.join(",", libraries));
        return new Declaration(
                ProductFields.in(
                        "clusters.postgresql.cnpg.io/" + workload.cluster(),
                        "spec.resources.",
                        "spec.postgresql.parameters."),
                parameters,
                major(cluster.at("status", "pgDataImageInfo", "majorVersion")),
                cluster.exists());
    }

    private static Declaration crunchy(Workload workload, Document.Source source, String apiVersion, String kind) {
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        Document cluster = source.get(apiVersion, plural, workload.cluster());
        Map<String, String> parameters =
                new HashMap<>(Map.of("huge_pages", workload.requested().isEmpty() ? "off" : "try"));
        parameters.putAll(cluster.at("spec", "patroni", "dynamicConfiguration", "postgresql", "parameters")
                .entries());
        Document newer = cluster.at("spec", "config", "parameters");
        parameters.putAll(newer.entries());
        String set = workload.labels().getOrDefault("postgres-operator.crunchydata.com/instance-set", "00");
        return new Declaration(
                ProductFields.in(
                        plural + "." + apiVersion.substring(0, apiVersion.indexOf('/')) + "/" + workload.cluster(),
                        "spec.instances[name=" + set + "].resources.",
                        newer.exists() ? "spec.config.parameters." : PATRONI),
                parameters,
                major(cluster.at("spec", "postgresVersion")),
                cluster.exists());
    }

    private static Declaration zalando(Workload workload, Document.Source source) {
        Document cluster = source.get("acid.zalan.do/v1", "postgresqls", workload.cluster());
        Map<String, String> parameters = new HashMap<>(Map.of(LIBRARIES, "pg_stat_statements"));
        // Spilo derives these two from the memory limit.
        workload.resources().memoryLimit().map(limit -> limit.value() >> 20).ifPresent(mebibytes -> {
            parameters.put("shared_buffers", mebibytes / 5 + "MB");
            parameters.put("max_connections", Long.toString(Math.min(Math.max(100, mebibytes / 30), 1000)));
        });
        parameters.putAll(cluster.at("spec", "postgresql", "parameters").entries());
        return new Declaration(
                ProductFields.in(
                        "postgresqls.acid.zalan.do/" + workload.cluster(),
                        "spec.resources.",
                        "spec.postgresql.parameters."),
                parameters,
                major(cluster.at("spec", "postgresql", "version")),
                cluster.exists() && parameters.containsKey("shared_buffers"));
    }

    private static Declaration stackGres(Workload workload, Document.Source source) {
        Document spec =
                source.get("stackgres.io/v1", "sgclusters", workload.cluster()).at("spec");
        Optional<String> configName =
                spec.at("configurations", "sgPostgresConfig").text();
        Document config = configName
                .map(name -> source.get("stackgres.io/v1", "sgpgconfigs", name))
                .orElse(Document.ABSENT);
        Map<String, String> parameters = new HashMap<>(Map.of("huge_pages", "off"));
        parameters.putAll(config.at("status", "defaultParameters").entries());
        parameters.putAll(config.at("spec", "postgresql.conf").entries());
        String cluster = " of sgclusters.stackgres.io/" + workload.cluster();
        return new Declaration(
                new ProductFields(
                        spec.at("sgInstanceProfile")
                                .text()
                                .map("sginstanceprofiles.stackgres.io/"::concat)
                                .orElse("the SGInstanceProfile" + cluster),
                        "spec.",
                        configName.map("sgpgconfigs.stackgres.io/"::concat).orElse("the SGPostgresConfig" + cluster),
                        "spec[\"postgresql.conf\"]."),
                parameters,
                major(config.at("spec", "postgresVersion")),
                config.exists());
    }

    private static Declaration bitnami(Workload workload, Document.Source source) {
        String component = workload.labels().getOrDefault("app.kubernetes.io/component", "primary");
        String key = switch (component) {
            case "read" -> "readReplicas";
            case "postgresql" -> "postgresql"; // The chart postgresql-ha.
            default -> "primary";
        };
        Map<String, String> parameters = mounted(workload, source);
        return new Declaration(
                ProductFields.in(
                        "the values of Helm release " + workload.cluster(),
                        key + ".resources.",
                        key + (key.equals("postgresql") ? ".extendedConf" : ".extendedConfiguration")),
                parameters,
                Optional.empty(),
                parameters.containsKey("shared_buffers"));
    }

    private static Declaration plain(Workload workload, Document.Source source) {
        Map<String, String> parameters = mounted(workload, source);
        parameters.putAll(Assignments.inCommand(workload.words()));
        // Such a value comes from the environment, which is never read.
        parameters.values().removeIf(value -> value.startsWith("$") && !value.startsWith("$libdir"));
        String container = (workload.controller().startsWith("Pod/") ? "" : "spec.template.") + "spec.containers[name="
                + workload.container() + "].";
        return new Declaration(
                ProductFields.in(workload.controller(), container + "resources.", container + "args"),
                parameters,
                Optional.empty(),
                parameters.containsKey("shared_buffers"));
    }

    /** The settings in mounted {@code *.conf} files, with {@code postgresql.conf} overridden by the others. */
    private static Map<String, String> mounted(Workload workload, Document.Source source) {
        Map<String, String> parameters = new HashMap<>();
        workload.configMaps().stream()
                .flatMap(name -> source.get("v1", "configmaps", name).at("data").entries().entrySet().stream())
                .filter(file ->
                        file.getKey().endsWith(".conf") && !file.getKey().startsWith("pgb"))
                .sorted(Comparator.comparing(file -> !file.getKey().equals("postgresql.conf")))
                .forEach(file -> parameters.putAll(Assignments.inFile(file.getValue())));
        return parameters;
    }

    private static Optional<Integer> major(Document version) {
        return version.text().flatMap(Postmaster::major);
    }
}
