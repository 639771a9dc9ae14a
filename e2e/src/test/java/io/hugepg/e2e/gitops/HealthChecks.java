package io.hugepg.e2e.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs the Lua checks as Argo CD does: from its ConfigMap, with {@code obj} set and without the standard libraries. */
record HealthChecks(Map<String, String> settings) {

    record Health(String status, String message) {}

    /** Patches a stand-in for Argo CD's ConfigMap, as the manual says to. */
    static HealthChecks install(Sandbox sandbox) {
        sandbox.kubectl("create", "configmap", "argocd-cm", "--from-literal=url=https://argocd.example.com")
                .ok();
        String patch = Lab.kubectl("kustomize", "gitops/argocd/health").ok();
        sandbox.feed(patch + "\n", "patch", "configmap", "argocd-cm", "--type=merge", "--patch-file=/dev/stdin")
                .ok();
        Map<String, String> settings = Lab.client()
                .configMaps()
                .inNamespace(sandbox.namespace())
                .withName("argocd-cm")
                .require()
                .getData();
        assertThat(settings).as("Argo CD's other settings").containsKey("url");
        return new HealthChecks(settings);
    }

    Health of(String json) {
        JsonNode resource = Lab.client().getKubernetesSerialization().unmarshal(json, JsonNode.class);
        String key = "resource.customizations.health.hugepg.io_"
                + resource.get("kind").asText();
        assertThat(settings).containsKey(key);
        String program = """
                local check = assert(loadstring(%s))
                getmetatable("").__index = nil
                local health = setfenv(check, { obj = %s, ipairs = ipairs })()
                io.write(health.status, ":", health.message or "")
                """.formatted(quoted(settings.getOrDefault(key, "")), literal(resource));
        String[] answer = Tools.feed(program, "lua", "-").ok().split(":", 2);
        return new Health(answer[0], answer[1]);
    }

    private static String literal(JsonNode node) {
        if (node.isObject()) {
            return node.properties().stream()
                    .map(field -> "[" + quoted(field.getKey()) + "]=" + literal(field.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (node.isArray()) {
            return node.valueStream().map(HealthChecks::literal).collect(Collectors.joining(",", "{", "}"));
        }
        return node.isTextual() ? quoted(node.asText()) : node.isNull() ? "nil" : node.asText();
    }

    private static String quoted(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return IntStream.range(0, bytes.length)
                .mapToObj(i -> "\\" + Byte.toUnsignedInt(bytes[i]))
                .collect(Collectors.joining("", "'", "'"));
    }
}
