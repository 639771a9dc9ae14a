package io.hugepg.controller.reserve;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.core.reserve.AgentOrder;
import io.hugepg.core.reserve.AgentRun;
import io.hugepg.core.reserve.PoolPlan;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.util.Optional;

/** Starts, reads and deletes the agent's pod. */
@Singleton
final class Agent {
    private final KubernetesClient client;
    private final OperatorConfig config;

    /** An order whose pod the API server refused. */
    private Optional<AgentRun> refused = Optional.empty();

    Agent(KubernetesClient client, OperatorConfig config) {
        this.client = client;
        this.config = config;
    }

    Optional<AgentRun> observe() {
        return pod().map(PodResource::get).map(AgentPod::read).or(() -> refused);
    }

    void run(PoolPlan plan, Optional<AgentRun> seen) {
        if (seen.map(AgentRun::id).equals(plan.agent().map(AgentOrder::id)) || plan.spareAgent()) {
            return;
        }
        refused = Optional.empty();
        // A finished pod that a crash left behind is not observed.
        if (seen.isPresent() || plan.agent().isPresent()) {
            pod().ifPresent(old -> old.withGracePeriod(0).delete());
        }
        plan.agent().ifPresent(order -> {
            try {
                client.resource(AgentPod.render(order, config.agentNamespace().orElseThrow(), config))
                        .create();
            } catch (KubernetesClientException e) {
                if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN
                        && e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                    throw e;
                }
                refused = Optional.of(AgentPod.failed(
                        order.id(), "its pod was refused", e.getStatus().getMessage()));
            }
        });
    }

    private Optional<PodResource> pod() {
        return config.agentNamespace()
                .map(namespace -> client.pods().inNamespace(namespace).withName(AgentPod.NAME));
    }
}
