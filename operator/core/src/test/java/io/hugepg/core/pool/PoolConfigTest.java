package io.hugepg.core.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PoolConfigTest {
    private static final HugePages SMALL = new HugePages(PageSize.MI_2, 16800);
    private static final HugePages LARGE = new HugePages(PageSize.GI_1, 9);
    private static final HugePages ARM = new HugePages(new PageSize(512L << 20), 4);

    @Test
    void gkeGetsIntegersAndTheSmallestMachineThatMayHoldThem() {
        assertThat(render(Platform.GKE, SMALL, LARGE))
                .startsWith("# Pool db: 9 × 1Gi and 16800 × 2Mi on each node, which takes 42816Mi from")
                .contains("at least 70Gi", "machine families", "node-pools create db ")
                .endsWith("linuxConfig:\n  hugepageConfig:\n    hugepage_size1g: 9\n    hugepage_size2m: 16800\n");
        assertThat(render(Platform.GKE, SMALL)).doesNotContain("1g", "machine families");
    }

    @Test
    void bottlerocketGetsCountsAsStringsAndTagsInBytes() {
        assertThat(render(Platform.BOTTLEROCKET, SMALL, LARGE)).endsWith("""
                #   k8s.io/cluster-autoscaler/node-template/resources/hugepages-1Gi=9Gi
                #   k8s.io/cluster-autoscaler/node-template/resources/hugepages-2Mi=33600Mi
                [settings.kernel.hugepages.static."1Gi"]
                count = "9"
                [settings.kernel.hugepages.static."2Mi"]
                count = "16800"
                """);
    }

    @Test
    void eksctlReservesAtEveryBootAndHandsTheTagToTheAutoScalingGroup() {
        assertThat(render(Platform.EKSCTL, SMALL)).endsWith("""
                    preBootstrapCommands:
                      - echo 'w /sys/kernel/mm/hugepages/hugepages-2048kB/nr_hugepages - - - - 16800' >> /etc/tmpfiles.d/hugepages.conf
                      - systemd-tmpfiles --create /etc/tmpfiles.d/hugepages.conf
                    propagateASGTags: true
                    tags:
                      k8s.io/cluster-autoscaler/node-template/resources/hugepages-2Mi: 33600Mi
                """);
    }

    @Test
    void karpentersOverlayPromisesWhatTheUserDataReserves() {
        assertThat(render(Platform.KARPENTER, SMALL, LARGE))
                .containsSubsequence(
                        "1048576kB/nr_hugepages - - - - 9'", "2048kB/nr_hugepages - - - - 16800'", "kind: NodeOverlay")
                .endsWith("values: [\"db\"]\n  capacity:\n    hugepages-1Gi: 9Gi\n    hugepages-2Mi: 33600Mi\n");
    }

    @Test
    void talosGetsDottedPathsAndStrings() {
        assertThat(render(Platform.TALOS, SMALL, LARGE)).endsWith("""
                machine:
                  sysfs:
                    kernel.mm.hugepages.hugepages-1048576kB.nr_hugepages: "9"
                    kernel.mm.hugepages.hugepages-2048kB.nr_hugepages: "16800"
                """);
    }

    @Test
    void openShiftGetsAPoolUnlessItIsBuiltIn() {
        assertThat(render(Platform.OPENSHIFT, LARGE))
                .contains(
                        "=hugepagesz=1G hugepages=9\n", "role: \"db\"", "kind: MachineConfigPool", "[worker, \"db\"]");
        assertThat(PoolConfig.render(Platform.OPENSHIFT, "worker", List.of(LARGE)))
                .contains("role: \"worker\"")
                .doesNotContain("MachineConfigPool");
    }

    @Test
    void plainLinuxGetsOneLineBesideItsComments() {
        assertThat(render(Platform.SYSCTL, SMALL).lines().filter(line -> !line.startsWith("#")))
                .containsExactly("vm.nr_hugepages = 16800");
        assertThat(render(Platform.BOOT, SMALL, LARGE, ARM).lines().filter(line -> !line.startsWith("#")))
                .containsExactly("hugepagesz=1G hugepages=9 hugepagesz=512M hugepages=4 hugepagesz=2M hugepages=16800");
    }

    @Test
    void aSizeThatThePlatformLacksIsRefusedWithTheFix() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> render(Platform.SYSCTL, SMALL, LARGE))
                .withMessageContainingAll("not 1Gi", "boot");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> render(Platform.GKE, ARM))
                .withMessageContainingAll("no 512Mi", "2Mi or 1Gi");
    }

    @Test
    void pagesThatMakeNoPoolAreRefused() {
        for (List<HugePages> pages : List.of(
                List.<HugePages>of(),
                List.of(SMALL, SMALL),
                List.of(new HugePages(PageSize.MI_2, 0)),
                List.of(new HugePages(PageSize.KI_4, 1)))) {
            assertThatIllegalArgumentException().isThrownBy(() -> PoolConfig.render(Platform.BOOT, "db", pages));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNameThatWouldBreakOutOfTheTextIsRefused(Platform platform) {
        for (String name : List.of("", "db\n", "db\nkind: Pod", "a\"b", "$(id)", "-db", "db-", "d".repeat(64))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> PoolConfig.render(platform, name, List.of(SMALL)))
                    .withMessageContaining("Use at most");
        }
    }

    @ParameterizedTest
    @CsvSource({"GKE, 1db, EKSCTL", "EKSCTL, m5.large, KARPENTER", "KARPENTER, Db, EKSCTL", "OPENSHIFT, db_1, TALOS"})
    void eachPlatformHasItsOwnRuleForNames(Platform refusing, String name, Platform taking) {
        assertThatIllegalArgumentException().isThrownBy(() -> PoolConfig.render(refusing, name, List.of(SMALL)));
        assertThat(PoolConfig.render(taking, name, List.of(SMALL))).startsWith("# Pool " + name + ":");
    }

    private static String render(Platform platform, HugePages... pages) {
        return PoolConfig.render(platform, "db", List.of(pages));
    }

    @Test
    void aHugePagePoolIsPrintedForEachSize() {
        assertThat(PoolConfig.render(
                        Platform.HUGEPAGEPOOL,
                        "DB_large",
                        List.of(new HugePages(PageSize.MI_2, 300), new HugePages(PageSize.GI_1, 4))))
                .containsSubsequence(
                        "name: db-large-1gi",
                        "hugepg.io/pool: \"DB_large\"",
                        "pages: 4\n---\n",
                        "name: db-large-2mi",
                        "pageSize: 2Mi",
                        "pages: 300");
    }
}
