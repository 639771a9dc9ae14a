package io.hugepg.controller.reserve;

import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.api.HugePagePool;
import io.hugepg.api.HugePagePoolSpec;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.controller.manifest.Budgets;
import io.hugepg.controller.node.PageWants;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.PodView;
import io.hugepg.core.reserve.DeclaredPool;
import io.hugepg.core.reserve.NodeChange;
import io.hugepg.core.reserve.PoolLedger;
import io.hugepg.core.reserve.PoolNode;
import io.hugepg.core.reserve.PoolSnapshot;
import io.hugepg.core.reserve.PoolSpec;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Labels;
import io.hugepg.kube.ObjectNames;
import io.hugepg.kube.fleet.Fleet;
import io.hugepg.kube.fleet.Quantities;
import io.hugepg.kube.fleet.SchedulingRules;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** Builds the snapshot that a pass over the pools plans from. */
@Singleton
final class PoolObserver {
    private final KubernetesClient client;
    private final OperatorConfig config;
    private final Fleet fleet;
    private final PageWants wants;
    private final Agent agent;

    PoolObserver(KubernetesClient client, OperatorConfig config, Fleet fleet, PageWants wants, Agent agent) {
        this.client = client;
        this.config = config;
        this.fleet = fleet;
        this.wants = wants;
        this.agent = agent;
    }

    PoolSnapshot observe(List<HugePagePool> pools, PoolLedger ledger) {
        List<PoolNode> nodes = fleet.site(config.namespace()).nodes().stream()
                .flatMap(view -> fleet.node(view.name()).flatMap(node -> read(view, node)).stream())
                .toList();
        NodeChange change = ledger.change();
        boolean evictable = change != null
                && change.phase() == NodeChange.Phase.Fencing
                && nodes.stream()
                        .filter(node -> node.name().equals(change.node()))
                        .flatMap(node -> node.view().pods().stream())
                        .anyMatch(this::evictablePrimary);
        boolean agentKnown = change != null
                || ledger.halt() != null
                || nodes.stream().anyMatch(node -> node.view().pods().stream().anyMatch(this::isAgent));
        return new PoolSnapshot(
                config.agentNamespace().isPresent(),
                pools.stream().map(PoolObserver::read).toList(),
                nodes,
                wants.all(),
                ledger,
                agentKnown ? agent.observe() : Optional.empty(),
                evictable,
                change == null || change.phase().compareTo(NodeChange.Phase.Fencing) > 0
                        ? Map.of()
                        : residents(change.node()),
                Instant.now());
    }

    private Map<String, Constraints> residents(String node) {
        return client
                .pods()
                .inAnyNamespace()
                .withField("spec.nodeName", node)
                .withoutField("status.phase", "Succeeded")
                .withoutField("status.phase", "Failed")
                .list(new ListOptionsBuilder().withResourceVersion("0").build())
                .getItems()
                .stream()
                .collect(Collectors.toMap(
                        pod -> pod.getMetadata().getNamespace() + "/"
                                + pod.getMetadata().getName(),
                        pod -> SchedulingRules.nodesOf(pod.getSpec())));
    }

    private boolean isAgent(PodView pod) {
        return pod.name().equals(AgentPod.NAME) && config.agentNamespace().equals(Optional.of(pod.namespace()));
    }

    private boolean evictablePrimary(PodView pod) {
        return "primary".equals(pod.labels().get(Labels.ROLE))
                && Optional.ofNullable(pod.labels().get(Labels.CLUSTER))
                        .map(Budgets::ofPrimary)
                        .filter(ObjectNames::possible)
                        .map(name -> client.policy()
                                .v1()
                                .podDisruptionBudget()
                                .inNamespace(pod.namespace())
                                .withName(name)
                                .get())
                        .filter(Budgets::evictsUnready)
                        .isPresent();
    }

    private static Optional<PoolNode> read(NodeView view, Node node) {
        Map<String, Long> capacity = new HashMap<>();
        node.getStatus()
                .getCapacity()
                .forEach((resource, quantity) -> capacity.put(resource, Quantities.amount(resource, quantity)));
        return Optional.ofNullable(node.getStatus().getNodeInfo())
                .map(info -> new PoolNode(
                        view,
                        Objects.toString(info.getBootID(), ""),
                        Objects.toString(info.getOsImage(), ""),
                        capacity));
    }

    private static DeclaredPool read(HugePagePool pool) {
        ObjectMeta meta = pool.getMetadata();
        HugePagePoolSpec given =
                Objects.requireNonNullElse(pool.getSpec(), new HugePagePoolSpec(Map.of(), "2Mi", null, 1, "30m"));
        List<Problem> problems = new ArrayList<>();
        Optional<PoolSpec> spec = PoolSpec.read(
                given.nodeSelector(),
                given.pageSize(),
                given.pages() == null ? OptionalLong.empty() : OptionalLong.of(given.pages()),
                given.maxMemoryPercent(),
                given.releaseAfter(),
                problems::add);
        return new DeclaredPool(
                meta.getName(),
                Instant.parse(meta.getCreationTimestamp()),
                meta.getGeneration(),
                ActionAnnotations.of(meta.getAnnotations()).restart(),
                spec,
                problems);
    }
}
