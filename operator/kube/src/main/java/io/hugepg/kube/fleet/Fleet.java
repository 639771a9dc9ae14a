package io.hugepg.kube.fleet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Every node, pod, quota and LimitRange in the Kubernetes cluster, reduced to what placement needs. The watches start
 * at first use, and a read waits until they have synced. What it returns is shared: never change it.
 */
public final class Fleet {
    /** How many objects a list asks for at a time. A whole list of a large cluster would not fit in memory. */
    public static final long PAGE = 250;

    /** Just short of the chart's startup probe. */
    private static final Duration SYNC_TIMEOUT = Duration.ofSeconds(270);

    private final KubernetesClient client;
    private final Changes changes;
    private final Inventory inventory;
    private final List<SharedIndexInformer<?>> informers = new ArrayList<>();
    private @Nullable CompletableFuture<Void> synced;

    public Fleet(KubernetesClient client) {
        this(client, Duration.ofSeconds(1));
    }

    Fleet(KubernetesClient client, Duration debounce) {
        this.client = client;
        this.changes = new Changes(debounce);
        this.inventory = new Inventory(changes::node, changes::room);
    }

    /** A snapshot for fit checks in the namespace. Only the nodes that changed since the last call are rebuilt. */
    public Site site(String namespace) {
        return synced().site(namespace);
    }

    /** The node, with the fields that {@link PrunedNodes} keeps. */
    public Optional<Node> node(String name) {
        return synced().node(name);
    }

    /** All nodes, pruned, in order of name. */
    public List<Node> nodes() {
        return synced().nodes();
    }

    /** How many pages of each size the unfinished pods on the node request. */
    public Map<PageSize, Long> requestedPages(String node) {
        return synced().requestedPages(node);
    }

    /**
     * Calls the listener for each node that exists, and from then on when a node is added or deleted, or changes in a
     * kept field or in its requested pages. Never for a heartbeat.
     */
    public void onNodeChange(Consumer<String> nodeName) {
        whenSynced(() -> changes.onNode(
                nodeName,
                () -> inventory.nodes().stream()
                        .map(node -> node.getMetadata().getName())
                        .toList()));
    }

    /** Calls the listener, at most once a second, after something that may let a waiting pod fit. */
    public void onRoomChange(Runnable listener) {
        whenSynced(() -> changes.onRoom(listener));
    }

    public synchronized void close() {
        informers.forEach(SharedIndexInformer::stop);
        changes.close();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The informers retry for ever, and log each failure.
    private void whenSynced(Runnable action) {
        start().thenRun(action);
    }

    private Inventory synced() {
        try {
            start().get(SYNC_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            return inventory;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while listing nodes and pods", e);
        } catch (ExecutionException | TimeoutException e) {
            throw new IllegalStateException(
                    "Nodes, pods, ResourceQuotas and LimitRanges are not listed yet. Check that the API server answers, and that the operator may list and watch them in all namespaces.",
                    e);
        }
    }

    private synchronized CompletableFuture<Void> start() {
        if (synced == null) {
            synced = CompletableFuture.allOf(watchNodes(), watchPods(), watchQuotas(), watchLimitRanges());
        }
        return synced;
    }

    private CompletableFuture<Void> watchNodes() {
        return watch(
                client.nodes(), new Feed<>(Node::new, inventory::putNode, (none, name) -> inventory.removeNode(name)));
    }

    private CompletableFuture<Void> watchPods() {
        return watch(
                client.pods()
                        .inAnyNamespace()
                        .withoutField("status.phase", "Succeeded")
                        .withoutField("status.phase", "Failed"),
                new Feed<>(Pod::new, inventory::putPod, inventory::removePod));
    }

    private CompletableFuture<Void> watchQuotas() {
        return watch(
                client.resourceQuotas().inAnyNamespace(),
                new Feed<>(
                        ResourceQuota::new,
                        quota -> inventory.setQuota(
                                quota.getMetadata().getNamespace(),
                                quota.getMetadata().getName(),
                                NamespaceRules.read(quota)),
                        (namespace, name) -> inventory.setQuota(namespace, name, null)));
    }

    private CompletableFuture<Void> watchLimitRanges() {
        return watch(
                client.limitRanges().inAnyNamespace(),
                new Feed<>(
                        LimitRange::new,
                        range -> inventory.setLimits(
                                range.getMetadata().getNamespace(),
                                range.getMetadata().getName(),
                                NamespaceRules.read(range)),
                        (namespace, name) -> inventory.setLimits(namespace, name, null)));
    }

    private <T extends HasMetadata> CompletableFuture<Void> watch(Informable<T> source, Feed<T> feed) {
        SharedIndexInformer<T> informer = source.withLimit(PAGE)
                .runnableInformer(0)
                .removeNamespaceIndex()
                .itemStore(feed)
                // By default an informer gives up on some errors, and its cache then goes stale in silence.
                .exceptionHandler((started, failure) -> true);
        informers.add(informer);
        return informer.start().toCompletableFuture();
    }
}
