package io.hugepg.kube.fleet;

import static io.hugepg.kube.fleet.Manifests.node;
import static io.hugepg.kube.fleet.Manifests.pod;
import static io.hugepg.kube.fleet.Manifests.yaml;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import io.hugepg.core.label.LabelRule;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.placement.Quota;
import io.hugepg.core.placement.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@EnableKubernetesMockClient(crud = true, https = false)
class FleetTest {
    KubernetesClient client;
    private Fleet fleet;

    @BeforeEach
    void oneNodeWithOnePod() {
        client.resource(node("a", "1Gi", "1")).create();
        client.resource(pod("x", "a", "200Mi", "Running")).create();
        fleet = new Fleet(client, Duration.ofMillis(10));
    }

    @AfterEach
    void close() {
        fleet.close();
    }

    @Test
    void theFirstReadSeesEverything() {
        client.resource(yaml(ResourceQuota.class, """
                metadata: {namespace: db, name: q}
                spec: {hard: {requests.cpu: 2}, scopes: [NotTerminating]}
                status: {used: {requests.cpu: 500m}}
                """)).create();
        client.resource(yaml(LimitRange.class, """
                metadata: {namespace: db, name: r}
                spec: {limits: [{type: Container, default: {cpu: 1}, maxLimitRequestRatio: {memory: "1.5"}}]}
                """)).create();
        Site site = fleet.site("db");
        assertThat(site.node("a").orElseThrow().free("cpu")).isEqualTo(3000);
        assertThat(site.quotas())
                .containsExactly(new Quota(
                        "q",
                        Map.of("requests.cpu", 2000L),
                        Map.of("requests.cpu", 500L),
                        List.of(new LabelRule("NotTerminating", LabelRule.Operator.Exists, List.of()))));
        assertThat(site.limits())
                .containsExactly(new Limits(
                        "r",
                        "Container",
                        Map.of(),
                        Map.of(),
                        new Footprint(Map.of(), Map.of("cpu", 1000L)),
                        Map.of("memory", 1500L)));
        assertThat(fleet.site("web").quotas()).isEmpty();
    }

    @Test
    void listenersHearOfWhatExistsAndThenOfChangesThoughAnotherFails() throws InterruptedException {
        BlockingQueue<String> nodes = new LinkedBlockingQueue<>();
        Semaphore room = new Semaphore(0);
        fleet.nodes();
        fleet.onNodeChange(name -> {
            throw new IllegalStateException("a listener that fails on purpose");
        });
        fleet.onNodeChange(name -> nodes.add(name + fleet.requestedPages(name)));
        fleet.onRoomChange(room::release);
        assertThat(nodes.poll(30, SECONDS)).isEqualTo("a{2Mi=100}");
        assertThat(room.tryAcquire(30, SECONDS)).isTrue();

        client.pods().inNamespace("db").withName("x").delete();
        assertThat(nodes.poll(30, SECONDS)).isEqualTo("a{}");
        assertThat(room.tryAcquire(30, SECONDS)).isTrue();
    }

    @Test
    void listingAgainDropsWhatWasDeletedWhileTheWatchWasDown() {
        List<String> removed = new CopyOnWriteArrayList<>();
        Feed<Pod> feed = new Feed<>(Pod::new, pod -> {}, (namespace, name) -> removed.add(namespace + " " + name));
        Stream.of("x", "gone")
                .map(name -> pod(name, "a", "0", "Running"))
                .forEach(pod -> feed.put(feed.getKey(pod), pod));
        try (var informer = client.pods().inAnyNamespace().runnableInformer(0).itemStore(feed)) {
            informer.run();
            assertThat(removed).containsExactly("db gone");
        }
    }
}
