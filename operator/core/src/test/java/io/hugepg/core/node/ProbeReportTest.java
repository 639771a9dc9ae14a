package io.hugepg.core.node;

import static io.hugepg.core.node.ExampleNodes.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeReportTest {
    @Test
    void leavesOutPromisedAndSurplusPagesAndKeepsEachNumaNode() {
        ProbeReport report = ProbeReport.parse(output("""
                pool 2048kB 110 70 20 10
                pool 524288kB 1 1 0 0
                numa 2048kB 10 50 30
                numa 2048kB 2 60 40
                numa 524288kB 2 1 1"""));
        assertThat(report.pool(PageSize.MI_2))
                .isEqualTo(new ProbeReport.Pool(
                        100, 50, List.of(new ProbeReport.Numa(2, 60, 40), new ProbeReport.Numa(10, 50, 30))));
        assertThat(report.pool(new PageSize(512L << 20)).total()).isEqualTo(1);
        assertThat(report.pool(PageSize.GI_1).total()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"cgroup rw,nsdelegate,memory_hugetlb_accounting|true", "cgroup rw,nsdelegate|false", "other|"})
    void findsWhetherPagesCountTowardTheMemoryLimit(String line, Boolean charged) {
        assertThat(ProbeReport.parse(output(line)).pagesInMemoryLimit().orElse(null))
                .isEqualTo(charged);
    }

    @ParameterizedTest
    @CsvSource({
        "'', cut short",
        "version x;sysfs;end, cut short",
        "begin;version x;end, hides",
        "begin;version x;sysfs;pool 2048kB 1 1;end, 4 counts",
        "begin;version x;sysfs;pool 2048kB 1 -1 0 0;end, 4 counts",
        "begin;version x;sysfs;numa 3kB 0 1 1;end, 3 counts"
    })
    void saysWhyOutputIsUnusable(String lines, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ProbeReport.parse(lines.replace(';', '\n')))
                .withMessageContaining(cause);
    }

    @Test
    void refusesMoreThanATerminationMessageHolds() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ProbeReport.parse(output("x".repeat(4096))))
                .withMessageContaining("longer than 4096");
    }

    @Provide
    Arbitrary<String> jumbles() {
        return Arbitraries.of(
                        "\npool 2048kB",
                        "\nnuma 2048kB",
                        "\npool",
                        "\nthp-shmem",
                        "\nconfig",
                        "\ncmdline",
                        " 0",
                        " 7",
                        " 999999999",
                        " 99999999999",
                        " -1",
                        " [",
                        "]",
                        " ",
                        "\"",
                        " preempt=",
                        "\r")
                .list()
                .ofMaxSize(12)
                .map(words -> String.join("", words));
    }

    @Property(seed = "1", tries = 500)
    void anyOutputGivesAReportOrAClearError(@ForAll("jumbles") String lines) {
        ProbeReport report;
        try {
            report = ProbeReport.parse(output(lines));
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("is not a page size and");
            return;
        }
        NodeFacts node = ExampleNodes.node(7);
        ProbeHistory history =
                ProbeHistory.none("boot").succeeded(ExampleNodes.start(node, 0), report, ExampleNodes.pages(0));
        assertThat(NodeReport.of(node, ExampleNodes.pages(0), history, PoolNorm.NONE)
                        .labels())
                .containsKey(NodeLabels.pages(PageSize.MI_2));
    }
}
