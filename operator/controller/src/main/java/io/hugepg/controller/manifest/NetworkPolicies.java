package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRuleBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The optional NetworkPolicy. It limits only ingress, because the addresses of the API server and the object store are
 * unknown.
 */
public final class NetworkPolicies {
    private static final Map<String, String> OPERATOR =
            Map.of("app.kubernetes.io/name", "hugepg", "app.kubernetes.io/component", "operator");

    private NetworkPolicies() {}

    public static NetworkPolicy of(Names names, String clientsJson, OperatorConfig config) {
        LabelSelector instances = selector(InstanceLabels.ofCluster(names.cluster()));
        List<NetworkPolicyPeer> ours = List.of(
                new NetworkPolicyPeer(null, null, instances),
                new NetworkPolicyPeer(null, namespace(config.namespace()), selector(OPERATOR)));
        List<NetworkPolicyIngressRule> rules =
                new ArrayList<>(List.of(rule(ours, Names.POSTGRES_PORT, Names.PATRONI_PORT)));
        List<NetworkPolicyPeer> clients =
                List.of(Json.read(clientsJson, NetworkPolicyPeer[].class).orElseThrow());
        // A rule with no peers would admit everyone.
        if (!clients.isEmpty()) {
            rules.add(rule(clients, Names.POSTGRES_PORT));
        }
        config.scraperNamespace()
                .ifPresent(name -> rules.add(
                        rule(List.of(new NetworkPolicyPeer(null, namespace(name), null)), Names.METRICS_PORT)));
        return new NetworkPolicyBuilder()
                .withMetadata(names.owned(names.account()).build())
                .withNewSpec()
                .withPodSelector(instances)
                .withPolicyTypes("Ingress")
                .withIngress(rules)
                .endSpec()
                .build();
    }

    private static NetworkPolicyIngressRule rule(List<NetworkPolicyPeer> peers, int... ports) {
        return new NetworkPolicyIngressRuleBuilder()
                .withFrom(peers)
                .withPorts(Arrays.stream(ports)
                        .mapToObj(port -> new NetworkPolicyPort(null, new IntOrString(port), "TCP"))
                        .toList())
                .build();
    }

    private static LabelSelector namespace(String name) {
        return selector(Map.of("kubernetes.io/metadata.name", name));
    }

    private static LabelSelector selector(Map<String, String> labels) {
        return new LabelSelector(List.of(), labels);
    }
}
