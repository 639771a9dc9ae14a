package io.hugepg.e2e.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Outcome;
import java.util.Arrays;
import java.util.List;

/** The chart's monitoring objects, as Helm renders them for the lab's release. */
record Chart(List<JsonNode> objects) {
    static final KubernetesSerialization FORMAT = new KubernetesSerialization();

    private static final String ALL = "--set=monitoring.serviceMonitor.enabled=true,monitoring.podMonitor.enabled=true,"
            + "monitoring.rules.enabled=true,monitoring.dashboard.enabled=true";

    /** With all of monitoring on, and these Helm arguments. */
    static Chart render(String... arguments) {
        return new Chart(Arrays.stream(template(arguments).ok().split("(?m)^---$"))
                .filter(document -> document.contains("\nkind: "))
                .map(document -> FORMAT.unmarshal(document, JsonNode.class))
                .toList());
    }

    static Outcome template(String... arguments) {
        List<String> helm = List.of(
                "helm", "template", Operator.RELEASE, "helm/hugepg", "-n", Operator.NAMESPACE, ALL, "--set=registry=r");
        return Lab.feed("", helm, arguments);
    }

    JsonNode only(String kind) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    List<JsonNode> alerts() {
        return only("PrometheusRule").findParents("alert");
    }

    JsonNode dashboard() {
        return FORMAT.unmarshal(only("ConfigMap").at("/data/hugepg.json").asText(), JsonNode.class);
    }
}
