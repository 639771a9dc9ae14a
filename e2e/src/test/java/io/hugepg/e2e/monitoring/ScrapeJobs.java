package io.hugepg.e2e.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.e2e.support.Lab;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the chart's monitors into scrape jobs, as the Prometheus Operator does. The lab cannot pull that. */
final class ScrapeJobs {
    private static final String META = "__meta_kubernetes_";

    private ScrapeJobs() {}

    static List<Map<String, Object>> of(Chart chart) {
        JsonNode services = chart.only("ServiceMonitor").path("spec");
        JsonNode pods = chart.only("PodMonitor").path("spec");
        return List.of(
                job("endpoints", "service", "endpoint_port_name", services, services.at("/endpoints/0")),
                job("pod", "pod", "pod_container_port_name", pods, pods.at("/podMetricsEndpoints/0")),
                job("pod", "pod", "pod_container_port_name", pods, pods.at("/podMetricsEndpoints/1")));
    }

    private static Map<String, Object> job(
            String role, String selected, String port, JsonNode spec, JsonNode endpoint) {
        List<Map<String, Object>> steps = new ArrayList<>();
        spec.at("/selector/matchLabels")
                .properties()
                .forEach(label -> steps.add(
                        keep(selected + "_label_" + label.getKey().replaceAll("\\W", "_"), label.getValue())));
        if (!spec.at("/namespaceSelector/any").asBoolean()) {
            steps.add(keep("namespace", spec.at("/namespaceSelector/matchNames/0")));
        }
        steps.add(keep(port, endpoint.path("port")));
        steps.add(copy("namespace", "namespace"));
        steps.add(copy("pod_name", "pod"));
        endpoint.path("relabelings").forEach(step -> steps.add(inSnakeCase(step)));
        return Map.of(
                "job_name", endpoint.path("port").asText(),
                "honor_labels", endpoint.path("honorLabels").asBoolean(),
                "metrics_path", endpoint.path("path").asText(),
                "scrape_interval", endpoint.path("interval").asText(),
                "kubernetes_sd_configs",
                        List.of(Map.of(
                                "role",
                                role,
                                "kubeconfig_file",
                                Lab.run("kubeconfig").ok())),
                "relabel_configs", steps);
    }

    private static Map<String, Object> keep(String meta, JsonNode value) {
        return Map.of("action", "keep", "source_labels", List.of(META + meta), "regex", value.asText());
    }

    private static Map<String, Object> copy(String meta, String label) {
        return Map.of("source_labels", List.of(META + meta), "target_label", label);
    }

    private static Map<String, Object> inSnakeCase(JsonNode step) {
        Map<String, Object> fields = new HashMap<>();
        step.properties().forEach(field -> fields.put(field.getKey().replace("Label", "_label"), field.getValue()));
        return fields;
    }
}
