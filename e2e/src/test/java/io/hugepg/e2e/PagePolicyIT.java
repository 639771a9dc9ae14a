package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each policy and page size, checked against the kernel's own account. The clusters start side by side. */
@Tag("ci")
class PagePolicyIT {
    private static final long MI = 1 << 20;
    private static final long GI = 1 << 30;

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Cluster gigantic;
    private static Cluster auto;
    private static Cluster preferred;
    private static Cluster disabled;
    private static Cluster guaranteed;

    @BeforeAll
    static void start() {
        // Small buffers are quick to fill, and show that a stated size is used however much it wastes.
        gigantic = sandbox.example("1gi-pages.yaml", "warehouse", "postgres: {parameters: {shared_buffers: 128MB}}");
        auto = sandbox.cluster("auto", """
                storage: {size: 1Gi}
                postgres: {parameters: {shared_buffers: 950MB}}
                """);
        preferred = sandbox.example(
                "preferred.yaml", "staging", "scheduling: {nodeSelector: {kubernetes.io/hostname: node4}}");
        disabled = sandbox.cluster("disabled", """
                storage: {size: 1Gi}
                hugePages: {policy: Disabled}
                scheduling: {nodeSelector: {kubernetes.io/hostname: node1}}
                """);
        guaranteed = sandbox.example("guaranteed.yaml", "ledger");
    }

    @Test
    void everyBufferIsOnA1GiPageThoughTheKernelsDefaultSizeIsAnother() {
        LabInstance instance = gigantic.awaitReady().primary();

        Segment segment = Segment.afterTouchingEveryBuffer(instance);

        assertThat(instance.shell("grep Hugepagesize /proc/meminfo").ok()).endsWith(" 2048 kB");
        assertThat(segment).isEqualTo(new Segment(GI, GI, GI, 0));
        assertThat(instance.request("hugepages-1Gi")).isEqualTo(GI);
        assertThat(instance.request("hugepages-2Mi")).isZero();
        assertThat(reportedPageSize(gigantic)).isEqualTo("1Gi");
    }

    @Test
    void autoTakes1GiPagesWhenRoundingWastesLittle() {
        assertThat(Segment.of(auto.awaitReady().primary()).pageSize()).isEqualTo(GI);
        assertThat(auto.status().hugePages().size()).isEqualTo("1Gi");
    }

    @Test
    void preferredRunsOnANodeWithoutPagesWithBuffersLargerThanItsMemoryLimitAndSaysSo() {
        LabInstance instance = preferred.awaitReady().primary();

        Segment segment = Segment.afterTouchingEveryBuffer(instance);

        assertThat(instance.node()).isEqualTo("node4");
        assertThat(segment.pageSize()).isEqualTo(4096);
        assertThat(segment.resident()).isGreaterThanOrEqualTo(320 * MI);
        assertThat(instance.request("memory")).isGreaterThanOrEqualTo(256 * MI + segment.size());
        assertThat(instance.limit("memory")).isGreaterThanOrEqualTo(256 * MI + segment.size());
        assertThat(preferred.await("HugePagesActive", "False").reason()).isEqualTo("FellBack");
        assertThat(reportedPageSize(preferred)).isEqualTo("4Ki");
    }

    @Test
    void aPodThatRequestsNoHugePagesTouchesNoneOnANodeThatHasAPool() {
        LabInstance instance = disabled.awaitReady().primary();

        Segment segment = Segment.of(instance);

        assertThat(instance.shell("cat /sys/kernel/mm/hugepages/hugepages-2048kB/nr_hugepages")
                        .ok())
                .isNotEqualTo("0");
        assertThat(instance.request("hugepages-2Mi")).isZero();
        assertThat(segment.pageSize()).isEqualTo(4096);
        assertThat(segment.hugeElsewhere()).isZero();
        assertThat(instance.sql("show huge_pages")).isEqualTo("off");
        assertThat(instance.pod().getStatus().getContainerStatuses())
                .allSatisfy(container -> assertThat(container.getRestartCount()).isZero());
        assertThat(disabled.await("HugePagesActive", "False").reason()).isEqualTo("Disabled");
    }

    @Test
    void leavingThePagesOutOfTheMemoryLimitGivesGuaranteedQos() {
        LabInstance instance = guaranteed.awaitReady().primary();

        assertThat(instance.pod().getStatus().getQosClass()).isEqualTo("Guaranteed");
        assertThat(instance.limit("memory")).isEqualTo(512 * MI);
        assertThat(Segment.of(instance).pageSize()).isEqualTo(2 * MI);
    }

    private static String reportedPageSize(Cluster cluster) {
        PostgresClusterStatus status = cluster.status();
        assertThat(status.instances()).hasSize(1);
        return status.instances().get(0).pageSize();
    }
}
