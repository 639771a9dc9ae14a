package io.hugepg.e2e.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.SteadyWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Far more clients than Postgres has connections. */
@Tag("pooler")
class CrowdIT {
    private static final String PEAK =
            "cat /sys/fs/cgroup/memory.peak 2>/dev/null || cat /sys/fs/cgroup/memory/memory.max_usage_in_bytes";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    /** The second case fills one pod to the default {@code max_client_conn}, but for the test's own connections. */
    @ParameterizedTest
    @CsvSource({"2000, 2", "3990, 1"})
    void clientsWorkThroughASwitchoverInsideTheDefaultMemory(int clients, int pods) {
        Cluster shop = sandbox.example("pooler.yaml", "shop", "pooler: {instances: " + pods + "}")
                .awaitReady();
        LabPooler pooler = new LabPooler(shop);
        SteadyWriter crowd = SteadyWriter.start(
                pooler.client(), "crowd", "--protocol extended --define rest=5000 --jobs 2 --client " + clients);
        shop.primary()
                .awaitSql("\\connect app\nselect count(distinct client) from numbered", Integer.toString(clients));

        shop.switchOverTo(shop.replicas().get(0));

        assertThat(pooler.metric("clients")).isEqualTo(clients);
        assertThat(shop.sql("show max_connections")).isEqualTo("100");
        crowd.finish();
        for (Pod pod : pooler.pods()) {
            long peak = Long.parseLong(pooler.shell(pod, PEAK).ok());
            System.out.printf("%d clients in %d pods: one took %d MiB at most%n", clients, pods, peak >> 20);
            assertThat(peak)
                    .isLessThan(pod.getSpec()
                            .getContainers()
                            .get(0)
                            .getResources()
                            .getRequests()
                            .get("memory")
                            .getNumericalAmount()
                            .longValue());
        }
    }
}
