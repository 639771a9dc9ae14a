package io.hugepg.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ResourcesTest {
    private static final Bytes SEGMENT = Bytes.mebi(1079);
    private static final HugePages PAGES = HugePages.covering(SEGMENT, PageSize.MI_2);
    private static final Resources LIMITED = new Resources(Map.of(), Map.of("memory", mebi(512), "cpu", 2000L));

    @Test
    void basePagesAddTheSegmentToRequestAndLimit() {
        Map<String, Long> expected = Map.of("memory", mebi(512 + 1079), "cpu", 2000L);
        assertThat(LIMITED.onBasePages(SEGMENT)).isEqualTo(new Footprint(expected, expected));
    }

    @Test
    void hugePagesAddToTheLimitOnly() {
        Footprint footprint = LIMITED.onHugePages(PAGES, true);
        assertThat(footprint.requests()).containsEntry("memory", mebi(512)).containsEntry("hugepages-2Mi", mebi(1084));
        assertThat(footprint.limits())
                .containsEntry("memory", mebi(512 + 1084))
                .containsEntry("hugepages-2Mi", mebi(1084));
    }

    @Test
    void leavingPagesOutOfTheLimitAllowsGuaranteedQos() {
        Footprint footprint = LIMITED.onHugePages(PAGES, false);
        assertThat(footprint.requests()).isEqualTo(footprint.limits());
    }

    @Test
    void withNoResourcesThereIsARequestAndNoMemoryLimit() {
        Footprint footprint = new Resources(Map.of(), Map.of()).onHugePages(PAGES, true);
        assertThat(footprint.requests()).containsEntry("memory", mebi(256));
        assertThat(footprint.limits()).containsOnlyKeys("hugepages-2Mi");
    }

    private static long mebi(long count) {
        return Bytes.mebi(count).value();
    }
}
