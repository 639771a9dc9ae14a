package io.hugepg.e2e.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.api.HugePageNodeStatus.Pages;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One guest through three boots. A boot is slow, so each test goes on from the one before. */
@Tag("kernels")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KernelsIT {
    private static final long MI = 1 << 20;
    private static final int POOL = 256;
    private static final int SMALLER_POOL = 64;
    private static final String CHARGES = "hugepg.io/pages-in-memory-limit";
    private static final String CONTROLLERS = "cat /sys/fs/cgroup/cgroup.subtree_control";

    /** Unlike a node selector, this does not draw the sizing Job to the slow node. */
    static final String ONLY_ON_THE_GUEST = """
            storage: {size: 1Gi}
            scheduling:
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                    - matchExpressions: [{key: karpenter.sh/nodepool, operator: In, values: [guest]}]
            """;

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static final Cluster guaranteed = new Cluster(sandbox, "guaranteed");
    private static final Cluster large = new Cluster(sandbox, "large");
    private static final Cluster seven = new Cluster(sandbox, "seven");

    /** The pod waits before the node joins, as it would for an autoscaler, and so races with the node's probe. */
    @BeforeAll
    static void joinTheGuestWhileAPodWaitsForIt() {
        Guest.remove();
        sandbox.cluster(guaranteed.name(), ONLY_ON_THE_GUEST + """
                        resources: {limits: {memory: 256Mi}}
                        postgres: {parameters: {shared_buffers: 32MB}}
                        hugePages: {addToMemoryLimit: false}
                        """).awaitPod();
        Guest.boot("7.0", POOL);
    }

    @AfterAll
    static void removeTheGuest() {
        Guest.remove();

        assertThat(Guest.node()).isEmpty();
        assertThat(Lab.run("run", "ip", "link").ok()).contains("br0").doesNotContain(Guest.NODE);
        assertThat(Lab.run("guest", "run", "true").refusal()).contains("there is no guest");
        Lab.await("the report to go with its node").until(() -> Guest.report().isEmpty());
    }

    @Test
    @Order(0)
    void aMistypedCommandLeavesTheGuestAlone() {
        assertThat(Lab.run("guest", "boot", "7", "256").refusal()).contains("no kernel '7'", "7.0");
        assertThat(Lab.run("guest", "boot", "7.0", "1GB").refusal()).contains("number of 2Mi pages");
        assertThat(Lab.run("start", Guest.NODE).refusal()).contains("there is no node");
        assertThat(Guest.shell("echo up")).isEqualTo("up");
    }

    @Test
    @Order(1)
    void reportsTheReleaseLazyPreemptionAndTheMemoryAccounting() {
        HugePageNodeStatus status = assertReports("7.0", "lazy", true, POOL);

        assertThat(status.pool()).isEqualTo("guest");
        assertThat(status.warnings()).isEmpty();
    }

    @Test
    @Order(2)
    void stillReportsLazyPreemptionWhenBootedWithPreemptNone() {
        Guest.boot("7.0", POOL, "preempt=none");

        HugePageNodeStatus status = assertReports("7.0", "lazy", true, POOL);

        assertThat(status.kernel().preemption().source()).contains("7.0 ignores preempt=none");
    }

    @Test
    @Order(3)
    void pagesLeftOutOfTheMemoryLimitKeepOffItThroughItsJoiningAndItsReboot() {
        assertThat(guaranteed.awaitPod().getSpec().getNodeName()).isNull();
        assertThat(guaranteed
                        .await("Schedulable", "False", "charging huge pages to the memory limit")
                        .message())
                .contains("Pool guest", "addToMemoryLimit");
    }

    @Test
    @Order(4)
    void buffersBeyondTheMemoryLimitAreAllTouchedAndCharged() {
        sandbox.cluster(large.name(), """
                storage: {size: 1Gi}
                resources: {limits: {memory: 256Mi}}
                postgres: {parameters: {shared_buffers: 320MB}}
                scheduling: {nodeSelector: {karpenter.sh/nodepool: guest}}
                """);
        LabInstance instance = awaitReadyOnTheGuest(large);

        Segment segment = Segment.afterTouchingEveryBuffer(instance);

        assertThat(segment.pageSize()).isEqualTo(2 * MI);
        assertThat(segment.resident()).isGreaterThanOrEqualTo(320 * MI);
        assertThat(cgroup(instance, "memory.stat", "hugetlb")).isGreaterThanOrEqualTo(320 * MI);
        assertThat(cgroup(instance, "memory.events", "oom")).isZero();
        assertThat(instance.shell("cat /sys/fs/cgroup/memory.max").ok())
                .isEqualTo(Long.toString(256 * MI + instance.request("hugepages-2Mi")));
        assertThat(instance.pod().getStatus().getContainerStatuses())
                .extracting(ContainerStatus::getRestartCount)
                .containsExactly(0);
        large.await("HugePagesActive", "True");
        large.await("PreemptionExposed", "False", "on huge pages");
    }

    @Test
    @Order(5)
    void aKernelPolicyFindsItAndBasePagesThereAreExposed() {
        assumeTheOtherNodesRunAnotherKernel();
        sandbox.cluster(seven.name(), """
                storage: {size: 1Gi}
                postgres: {parameters: {shared_buffers: 32MB}}
                hugePages: {policy: Disabled}
                kernel: {minVersion: "7.0", maxVersion: "7.0"}
                """);

        LabInstance instance = awaitReadyOnTheGuest(seven);

        assertThat(Segment.of(instance).pageSize()).isEqualTo(4096);
        assertThat(seven.status().instances().get(0).kernel()).startsWith("7.0.");
        assertThat(seven.await("PreemptionExposed", "True").message()).contains("base pages under lazy preemption");
    }

    @Test
    @Order(6)
    void aPolicyAgainstItsKernelKeepsOffIt() {
        Cluster wary = sandbox.cluster(
                "wary", ONLY_ON_THE_GUEST + "hugePages: {policy: Disabled}\nkernel: {excludePreemption: [lazy]}");
        wary.await("Schedulable", "False", "Pool guest: 1 node with a preemption mode");

        wary.patch("kernel: {excludePreemption: null, maxVersion: '6.18'}");
        wary.await("Schedulable", "False", "Pool guest: 1 node outside spec.kernel.maxVersion 6.18");

        wary.awaitRefusedByScheduler();
        wary.delete();
    }

    @Test
    @Order(7)
    void factsAndLabelsFollowARebootOntoAnotherKernel() {
        Guest.boot("6.12", SMALLER_POOL);

        assertReports("6.12", "voluntary", false, SMALLER_POOL);

        assertThat(Guest.labels()).containsEntry("hugepg.io/kernel-code", "6012");
    }

    @Test
    @Order(8)
    void theClusterThatKeptOffStartsNowThatPagesAreNotCharged() {
        LabInstance instance = awaitReadyOnTheGuest(guaranteed);

        assertThat(Segment.of(instance).pageSize()).isEqualTo(2 * MI);
        assertThat(instance.shell("cat /sys/fs/cgroup/memory.max").ok()).isEqualTo(Long.toString(256 * MI));
    }

    @Test
    @Order(9)
    void theClusterThatNoLongerFitsExplainsTheShortage() {
        long needed = large.status().hugePages().pages();
        long taken = guaranteed.status().hugePages().pages();
        long free = SMALLER_POOL - taken;

        var shortage = large.await("Schedulable", "False", "has %d free (%d short)".formatted(free, needed - free));

        assertThat(shortage.reason()).isEqualTo("InsufficientHugePages");
        assertThat(shortage.message())
                .contains(
                        "Needs %d × 2Mi".formatted(needed),
                        Guest.NODE,
                        "Raise pool guest to %d pages".formatted(needed + taken));
        large.await("Ready", "False", "%d short".formatted(needed - free));
        large.await("Stalled", "False");
        large.awaitRefusedByScheduler();
    }

    @Test
    @Order(10)
    void theClusterThatAskedForTheOldKernelSaysSo() {
        assumeTheOtherNodesRunAnotherKernel();

        seven.await("Schedulable", "False", "outside spec.kernel.minVersion 7.0");
    }

    /** The guest's node was started by node.sh and cgroups.sh, in a guest that passed on only memory and pids. */
    @Test
    @Order(11)
    void onCgroupV2TheLabKeepsItsNodeInATreeOfItsOwnAndGivesThatBack() {
        String groups = "ls -d /sys/fs/cgroup/*/";
        assertThat(Guest.shell("stat -fc %T /sys/fs/cgroup")).isEqualTo("cgroup2fs");
        assertThat(Guest.shell(CONTROLLERS)).isEqualTo("cpuset cpu memory hugetlb pids");
        assertThat(Guest.shell(groups)).isEqualTo("/sys/fs/cgroup/hugepg-node5/");
        assertThat(Guest.shell("cat /sys/fs/cgroup/hugepg-node5/kubepods/*/pod%s/hugetlb.2MB.max"
                        .formatted(guaranteed.awaitPod().getMetadata().getUid())))
                .isEqualTo(Long.toString(guaranteed.status().hugePages().pages() * 2 * MI));

        Guest.shell("/opt/hugepg/e2e/lab down");

        assertThat(Lab.run("guest", "run", groups).refusal()).contains("No such file");
        assertThat(Guest.shell(CONTROLLERS)).isEqualTo("memory pids");
    }

    /** Holds the operator's report and labels against the guest's own account, which includes debugfs. */
    private static HugePageNodeStatus assertReports(String series, String preemption, boolean charges, long pool) {
        HugePageNodeStatus status = Guest.inspected();

        assertThat(status.kernel().release()).startsWith(series + ".").isEqualTo(Guest.shell("uname -r"));
        assertThat(Guest.shell("cat /sys/kernel/debug/sched/preempt")).contains("(" + preemption + ")");
        assertThat(status.kernel().preemption().mode()).isEqualTo(preemption);
        assertThat(status.pagesCountTowardMemoryLimit()).isEqualTo(charges);
        assertThat(status.hugePages())
                .extracting(Pages::size, Pages::advertised, Pages::total)
                .containsExactly(tuple("2Mi", pool, pool));
        Map<String, String> labels = Map.of(
                "hugepg.io/kernel",
                series,
                "hugepg.io/preemption",
                preemption,
                "hugepg.io/hugepages-2Mi",
                "healthy",
                CHARGES,
                Boolean.toString(charges));
        Lab.await("the labels").untilAsserted(() -> assertThat(Guest.labels()).containsAllEntriesOf(labels));
        return status;
    }

    private static LabInstance awaitReadyOnTheGuest(Cluster cluster) {
        Guest.await(cluster.name() + " to be Ready")
                .until(
                        () -> cluster.condition("Ready"),
                        ready -> ready.filter(it -> it.status().equals("True")).isPresent());
        LabInstance primary = cluster.primary();
        assertThat(primary.node()).isEqualTo(Guest.NODE);
        return primary;
    }

    /** A figure from a file of the container's own cgroup. */
    private static long cgroup(LabInstance instance, String file, String key) {
        return Long.parseLong(instance.shell("sed -n 's/^%s //p' /sys/fs/cgroup/%s".formatted(key, file))
                .ok());
    }

    private static void assumeTheOtherNodesRunAnotherKernel() {
        assumeFalse(System.getProperty("os.version").startsWith("7.0."), "the host runs 7.0 too");
    }
}
