package io.hugepg.controller;

import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the chart tells the operator, through {@code HUGEPG_*} environment variables. */
@ConfigMapping(prefix = "hugepg")
public interface OperatorConfig {
    /** The operator's own namespace. */
    String namespace();

    /** The operator's own image. */
    String operatorImage();

    /** The image of a cluster that names none. */
    String postgresImage();

    /** The pull secrets of the operator's own image. */
    Optional<List<String>> operatorPullSecrets();

    /** The pull secrets of a cluster that names none. */
    Optional<List<String>> postgresPullSecrets();

    /** The namespace from which a NetworkPolicy lets the instances be scraped; none, if absent. */
    Optional<String> scraperNamespace();

    /** The namespace of the agent that resizes pools; absent while that is off. */
    Optional<String> agentNamespace();

    /** Whether the platform assigns the IDs that pods run under. */
    @WithDefault("false")
    boolean openShift();

    /** The names of a spec's pull secrets, or the chart's if it has none. */
    default List<String> pullSecretsOf(@Nullable List<LocalObjectReference> given) {
        return given == null
                ? postgresPullSecrets().orElse(List.of())
                : given.stream()
                        .map(LocalObjectReference::getName)
                        .filter(Objects::nonNull)
                        .toList();
    }
}
