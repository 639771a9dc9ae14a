package io.hugepg.controller.node;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.HugePageNode;
import io.hugepg.kube.Labels;
import io.hugepg.kube.fleet.Fleet;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.EventProcessor;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.Cache;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jboss.logging.Logger;

/**
 * Turns wake-ups into passes. It also creates each node's HugePageNode, as the SDK reconciles only what exists.
 */
final class NodeEvents extends AbstractEventSource<Void, HugePageNode> {
    private static final Logger LOG = Logger.getLogger(NodeEvents.class);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "node-events");
        thread.setDaemon(true);
        return thread;
    });
    private final KubernetesClient client;
    private final Cache<HugePageNode> resources;
    private final Fleet fleet;
    private final Wakeups wakeups;
    private final ProbeSlots slots;
    private final Consumer<String> account;

    /** Calls {@code account} for every node before the first pass, then for each that is woken, even if it is gone. */
    NodeEvents(
            KubernetesClient client,
            Cache<HugePageNode> resources,
            Fleet fleet,
            Wakeups wakeups,
            ProbeSlots slots,
            Consumer<String> account) {
        super(Void.class, "nodes");
        this.client = client;
        this.resources = resources;
        this.fleet = fleet;
        this.wakeups = wakeups;
        this.slots = slots;
        this.account = account;
    }

    @Override
    public void start() {
        super.start();
        fleet.onNodeChange(wakeups::add);
        fleet.nodes().forEach(node -> account.accept(node.getMetadata().getName()));
        every(200, this::deliver);
        every(5000, this::findMissing);
    }

    @Override
    public void stop() {
        timer.shutdownNow();
        super.stop();
    }

    @Override
    public Set<Void> getSecondaryResources(HugePageNode primary) {
        return Set.of();
    }

    private void deliver() {
        slots.callNext();
        for (String name : wakeups.drain()) {
            account.accept(name);
            Optional<Node> node = fleet.node(name);
            if (resources.get(new ResourceID(name)).isPresent()) {
                getEventHandler().handleEvent(new Event(new ResourceID(name)));
            } else if (node.isPresent() && leading()) {
                create(node.get());
            }
        }
    }

    /** Covers a change of leader, a failed creation, and a HugePageNode that someone deleted. */
    private void findMissing() {
        if (leading()) {
            fleet.nodes().stream()
                    .map(node -> node.getMetadata().getName())
                    .filter(name -> resources.get(new ResourceID(name)).isEmpty())
                    .forEach(wakeups::add);
        }
    }

    /** Event sources run on a standby too; only the leader's processor does. */
    private boolean leading() {
        return ((EventProcessor<?>) getEventHandler()).isRunning();
    }

    private void create(Node node) {
        HugePageNode resource = new HugePageNode();
        resource.setMetadata(new ObjectMetaBuilder()
                .withName(node.getMetadata().getName())
                .addToLabels(Labels.MANAGED_BY, Labels.HUGEPG)
                .addNewOwnerReference()
                .withApiVersion("v1")
                .withKind("Node")
                .withName(node.getMetadata().getName())
                .withUid(node.getMetadata().getUid())
                .endOwnerReference()
                .build());
        try {
            client.resource(resource).create();
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
                LOG.warnf(
                        "Cannot create HugePageNode %s: %s", node.getMetadata().getName(), e.getMessage());
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures, and ends with the timer.
    private void every(long millis, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                LOG.error("Cannot follow node changes", e);
            }
        };
        timer.scheduleWithFixedDelay(guarded, 0, millis, TimeUnit.MILLISECONDS);
    }
}
