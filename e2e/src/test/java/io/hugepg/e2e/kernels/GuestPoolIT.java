package io.hugepg.e2e.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.PagePoolResource;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A HugePagePool against a real kernel and a real systemd. Each test goes on from the one before. */
@Tag("pools")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GuestPoolIT {
    private static final String IN_THE_NODE =
            "nsenter -a -t $(grep -slx systemd /proc/[0-9]*/comm | cut -d/ -f3 | sort -n | head -n 1) ";
    private static final PagePoolResource POOL = new PagePoolResource("guest");

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static final Cluster db = new Cluster(sandbox, "db");

    @BeforeAll
    static void bootWithNoPages() {
        Guest.remove();
        PagePoolResource.agent(true);
        Guest.boot("7.0", 0);
    }

    @AfterAll
    static void removeTheGuest() {
        Guest.remove();
        PagePoolResource.agent(false);
    }

    @Test
    @Order(1)
    void aPoolAndAClusterGivePostgresOnHugePagesSpreadOverBothNumaNodes() {
        assertThat(meminfo("Total")).isZero();
        String kubelet = kubeletStart();

        PagePoolResource.apply(
                POOL.name(), "nodeSelector: {pool: null, karpenter.sh/nodepool: guest}\nreleaseAfter: 1h");
        sandbox.cluster(db.name(), KernelsIT.ONLY_ON_THE_GUEST + "postgres: {parameters: {shared_buffers: 32MB}}");

        long pages = awaitOnItsPages();
        assertThat(kubeletStart()).isNotEqualTo(kubelet);
        assertThat(Guest.shell("cat /sys/devices/system/node/node*/hugepages/hugepages-2048kB/nr_hugepages")
                        .lines()
                        .map(Long::valueOf))
                .containsExactlyInAnyOrder(pages / 2, pages - pages / 2);
    }

    @Test
    @Order(2)
    void moreBuffersGrowThePoolAndRollTheInstance() {
        long before = meminfo("Total");

        db.patch("postgres: {parameters: {shared_buffers: 96MB}}");

        assertThat(awaitOnItsPages()).isGreaterThanOrEqualTo(before + 32);
        assertThat(db.sql("show shared_buffers")).isEqualTo("96MB");
    }

    @Test
    @Order(3)
    void thePoolIsThereAfterARebootWithNoHelpFromTheOperator() {
        long before = meminfo("Total");

        Operator.whileStopped(() -> {
            Guest.boot("7.0", 0);
            assertThat(meminfo("Total")).isEqualTo(before);
            assertThat(PagePoolResource.advertised(Guest.NODE)).isEqualTo(before);
            Guest.await("Postgres to map its pages")
                    .until(() -> meminfo("Free") < before
                            && db.primary().psql("select 1").exit() == 0);
        });

        assertThat(awaitOnItsPages()).isEqualTo(before);
    }

    @Test
    @Order(4)
    void thePagesGoBackOnceTheClusterIsDeletedButNotThoseOfOthers() {
        Guest.shell("echo $(($(</proc/sys/vm/nr_hugepages) + 5)) >/proc/sys/vm/nr_hugepages");

        db.delete();
        POOL.patch("releaseAfter: 30s");

        Guest.await("the pages to go back").until(() -> PagePoolResource.advertised(Guest.NODE) == 5);
        POOL.await("Ready");
        assertThat(meminfo("Total")).isEqualTo(5);
        assertThat(Guest.shell("ls -R /etc/systemd/system")).doesNotContain("hugepg");
    }

    @Test
    @Order(5)
    void aKubeletThatDoesNotComeBackGetsItsOldPoolAndHaltsTheRoll() {
        Guest.shell("""
            mkdir -p /etc/systemd/system/kubelet.service.d
            printf '[Service]\\nExecStartPre=grep -qx 5 /proc/sys/vm/nr_hugepages\\nRestartSec=10\\n' >/etc/systemd/system/kubelet.service.d/picky.conf
            """ + IN_THE_NODE + "systemctl daemon-reload");

        assertThat(POOL.patch("pages: 20").await("PoolHalted")).contains(Guest.NODE, "old pool was restored");

        assertThat(meminfo("Total")).isEqualTo(5);
        assertThat(Guest.shell(IN_THE_NODE + "systemctl is-active kubelet")).isEqualTo("active");
    }

    /** Holds the cluster's request against the guest's own account. */
    private static long awaitOnItsPages() {
        Guest.await("db to be Ready")
                .until(
                        () -> db.condition("Ready"),
                        ready -> ready.filter(it -> it.status().equals("True")).isPresent());
        long pages = db.status().hugePages().pages();
        assertThat(db.sql("show huge_pages_status")).isEqualTo("on");
        assertThat(meminfo("Total")).isEqualTo(pages);
        assertThat(meminfo("Free")).isLessThan(pages);
        return pages;
    }

    private static String kubeletStart() {
        return Guest.shell(IN_THE_NODE + "systemctl show --property=InvocationID --value kubelet");
    }

    private static long meminfo(String figure) {
        return Long.parseLong(Guest.shell("grep -oP 'HugePages_%s: +\\K\\d+' /proc/meminfo".formatted(figure)));
    }
}
