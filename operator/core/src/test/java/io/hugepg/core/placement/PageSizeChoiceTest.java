package io.hugepg.core.placement;

import static io.hugepg.core.placement.Examples.db;
import static io.hugepg.core.placement.Examples.instances;
import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageSizeChoiceTest {
    /** Each node is written as its page sizes, and has 128Gi of each. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "the largest that wastes little, 2Mi+1Gi, 33596, 1, 1Gi",
        "the smallest when the large one wastes much, 2Mi+1Gi, 8400, 1, 2Mi",
        "the only one that fits however wasteful, 1Gi, 150, 1, 1Gi",
        "spread beats size, 2Mi 2Mi 1Gi, 33596, 2, 2Mi",
        "spread beats waste, 2Mi 1Gi 1Gi, 150, 2, 1Gi",
        "all instances must fit, 2Mi 2Mi 1Gi, 102000, 2, 2Mi",
        "any advertised size, 64Ki+32Mi+16Gi, 8400, 1, 32Mi",
        "2Mi when nothing fits, 1Gi, 200000, 1, 2Mi"
    })
    void chooses(String behaviour, String nodes, long mebibytes, int count, String expected) {
        SiteBuilder site = db();
        List<String> each = List.of(nodes.split(" ", -1));
        for (int i = 0; i < each.size(); i++) {
            site.node("n" + i);
            for (String size : each.get(i).split("\\+", -1)) {
                site.offers("hugepages-" + size, Bytes.gibi(128).value());
            }
        }
        Bytes segment = Bytes.mebi(mebibytes);
        PageSize chosen = PageSizeChoice.auto(
                site.build(),
                segment,
                size -> instances(
                        count,
                        SiteBuilder.footprint(
                                size, HugePages.covering(segment, size).count())));
        assertThat(chosen).hasToString(expected);
    }
}
