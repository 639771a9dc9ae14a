package io.hugepg.e2e.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.SteadyWriter;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Twenty planned changes under clients that never retry. */
@Tag("pooler")
class PlannedChangesIT {
    private static final String OTHER_IMAGE = Lab.POSTGRES_IMAGE + ".1";
    private static final String POOLER =
            "storage: {size: 1Gi}\npooler: {scheduling: {nodeSelector: {kubernetes.io/hostname: node4}}}\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @BeforeAll
    static void tagAnotherImage() {
        Stream.of("node1", "node2", "node3", "node4")
                .forEach(node -> Lab.run("ctr", node, "images", "tag", "--force", Lab.POSTGRES_IMAGE, OTHER_IMAGE)
                        .ok());
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void thirteenChangesOfTwoInstances() throws IOException, InterruptedException {
        underClients(
                sandbox.cluster("shop", POOLER + "instances: 2"),
                List.of(
                        PlannedChangesIT::switchOver,
                        buffers("256MB"),
                        PlannedChangesIT::drain,
                        connections(200, 83),
                        PlannedChangesIT::switchOver,
                        image(OTHER_IMAGE),
                        buffers("128MB"),
                        PlannedChangesIT::switchOver,
                        connections(60, 20),
                        PlannedChangesIT::drain,
                        PlannedChangesIT::switchOver,
                        image(Lab.POSTGRES_IMAGE),
                        PlannedChangesIT::switchOver));
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void sevenChangesOfASingleInstance() throws IOException, InterruptedException {
        underClients(
                sandbox.cluster("shop", POOLER),
                List.of(
                        restart("1"),
                        buffers("256MB"),
                        image(OTHER_IMAGE),
                        connections(60, 21),
                        buffers("128MB"),
                        connections(100, 39),
                        restart("2")));
    }

    private static void underClients(Cluster shop, List<Consumer<Cluster>> changes)
            throws IOException, InterruptedException {
        LabPooler pooler = new LabPooler(shop.awaitReady());
        ClientPod client = pooler.client();
        List<String> poolers = pooler.incarnations();
        List<SteadyWriter> writers = List.of(
                SteadyWriter.start(client, "simple", "--protocol simple --define rest=20"),
                SteadyWriter.start(client, "prepared", "--protocol prepared"),
                SteadyWriter.start(client, "connecting", "--connect --client 2 --jobs 2 --define rest=300"));
        try (JdbcWriter jdbc = JdbcWriter.start(client)) {
            for (Consumer<Cluster> change : changes) {
                String before = server(shop);
                change.accept(shop);
                Lab.await("another server to be the primary")
                        .ignoreExceptions()
                        .until(() -> !server(shop).equals(before));
                shop.awaitReady();
                writers.forEach(SteadyWriter::awaitProgress);
            }
            jdbc.finish();
        }
        writers.forEach(writer -> System.out.printf(
                "%d changes: %s waited %s at most%n", changes.size(), writer.name(), writer.finish()));
        assertThat(pooler.incarnations()).isEqualTo(poolers);
        assertThat(shop.events("SessionsEnded")).isEmpty();
    }

    private static String server(Cluster shop) {
        return shop.sql("select pg_postmaster_start_time() where not pg_is_in_recovery()");
    }

    private static void switchOver(Cluster shop) {
        shop.switchOverTo(shop.replicas().get(0));
    }

    private static void drain(Cluster shop) {
        String node = shop.primary().node();
        try {
            Lab.kubectl(
                            "drain",
                            node,
                            "--delete-emptydir-data",
                            "--pod-selector=hugepg.io/cluster=shop",
                            "--timeout=2m")
                    .ok();
        } finally {
            Lab.kubectl("uncordon", node).ok();
        }
        shop.awaitStreaming();
    }

    private static Consumer<Cluster> buffers(String size) {
        return shop -> assertThat(shop.patch("postgres: {parameters: {shared_buffers: %s}}".formatted(size))
                        .awaitReady()
                        .sql("show shared_buffers"))
                .isEqualTo(size);
    }

    private static Consumer<Cluster> connections(int most, int eachPod) {
        return shop -> {
            shop.patch("postgres: {parameters: {max_connections: %d}}".formatted(most))
                    .awaitReady();
            new LabPooler(shop).awaitMetric("servers_limit", 2.0 * eachPod);
        };
    }

    private static Consumer<Cluster> image(String image) {
        return shop -> assertThat(shop.patch("image: " + image).awaitReady().pods())
                .allMatch(pod -> pod.getSpec().getContainers().get(0).getImage().equals(image));
    }

    private static Consumer<Cluster> restart(String token) {
        return shop -> {
            String pod = shop.primary().pod().getMetadata().getUid();
            shop.annotate("restart", token);
            Lab.await("a new pod")
                    .until(() -> shop.pods().stream()
                            .anyMatch(other -> !other.getMetadata().getUid().equals(pod)
                                    && "primary"
                                            .equals(other.getMetadata()
                                                    .getLabels()
                                                    .get("hugepg.io/role"))));
            shop.awaitReady();
        };
    }
}
