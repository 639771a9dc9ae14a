package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The stand-ins' client. It reads no answer to a write, which would cost as much CPU time as the write. */
final class Api {
    private final KubernetesClient client;

    Api(Config config) {
        config.setHttpProxy(null);
        config.setHttpsProxy(null);
        config.setRequestTimeout(120_000);
        client = new KubernetesClientBuilder().withConfig(config).build();
    }

    KubernetesClient client() {
        return client;
    }

    /** The path of an object in the core group, or of its kind if the name is empty. */
    static String path(String namespace, String plural, String name) {
        return "/api/v1" + (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/" + plural
                + (name.isEmpty() ? "" : "/" + name);
    }

    void create(String path, String yaml) {
        send("POST", path, "application/yaml", yaml);
    }

    void patch(String path, Map<String, ?> changes) {
        patch(path, Texts.json(changes));
    }

    void patch(String path, String json) {
        send("PATCH", path, "application/merge-patch+json", json);
    }

    void delete(String path) {
        send("DELETE", path, "application/json", "{\"gracePeriodSeconds\": 0}");
    }

    void createNamespace(String name) {
        create(path("", "namespaces", ""), "metadata: {name: %s}".formatted(name));
        createAccount(name);
    }

    /** No pod is admitted without it. */
    void createAccount(String namespace) {
        create(path(namespace, "serviceaccounts", ""), "metadata: {name: default}");
    }

    private void send(String method, String path, String type, String body) {
        var http = client.getHttpClient();
        var response = http.sendAsync(
                        http.newHttpRequestBuilder()
                                .uri(client.getMasterUrl() + path.substring(1))
                                .header("Accept", "application/vnd.kubernetes.protobuf, application/json")
                                .method(method, type, body)
                                .build(),
                        byte[].class)
                .join();
        if (!response.isSuccessful()) {
            String answer = new String(response.body(), StandardCharsets.UTF_8);
            throw new KubernetesClientException(method + " " + path + ": " + answer, response.code(), null);
        }
    }
}
