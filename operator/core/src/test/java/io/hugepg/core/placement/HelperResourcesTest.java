package io.hugepg.core.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Footprint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HelperResourcesTest {
    private static final Footprint WANTED =
            new Footprint(Map.of("cpu", 100L, "memory", 128L), Map.of("cpu", 1000L, "memory", 256L));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # type                | resource          | min | max  | ratio | request | limit
            Container             | memory            | 256 |      |       | 256     | 256
            Pod                   | memory            | 512 |      |       | 512     | 512
            Container             | memory            |     | 200  |       | 128     | 200
            Container             | memory            |     |      | 1000  | 256     | 256
            Container             | memory            | 64  | 1024 | 4000  | 128     | 256
            Container             | cpu               |     |      | 2000  | 100     | 200
            Container             | cpu               |     |      | 1000  | 200     | 200
            Pod                   | cpu               |     | 50   |       | 50      | 50
            Pod                   | ephemeral-storage |     | 1000 |       | 1000    | 1000
            Container             | hugepages-2Mi     |     | 4096 |       | 0       | 0
            Container             | hugepages-2Mi     | 1   |      |       | 2097152 | 2097152
            PersistentVolumeClaim | memory            | 512 |      |       | 128     | 256
            """)
    void itMovesNoFurtherThanItMust(
            String type, String resource, Long min, Long max, Long ratio, long request, long limit) {
        Limits range = new Limits("r", type, of(resource, min), of(resource, max), Footprint.NONE, of(resource, ratio));

        Footprint fitted = HelperResources.fit(WANTED, List.of(range));

        assertThat(fitted.requests()).containsEntry(resource, request);
        assertThat(fitted.limits()).containsEntry(resource, limit);
    }

    @Test
    void aMissingLimitIsAddedOnlyWhereTheRangeWouldImposeOne() {
        Footprint unlimited = new Footprint(Map.of("cpu", 3000L), Map.of());
        Limits minimum = new Limits("r", "Container", of("cpu", 10L), Map.of(), Footprint.NONE, Map.of());
        Limits lowDefault =
                new Limits("r", "Container", Map.of(), Map.of(), new Footprint(Map.of(), of("cpu", 500L)), Map.of());

        assertThat(HelperResources.fit(unlimited, List.of(minimum))).isEqualTo(unlimited);
        assertThat(HelperResources.fit(unlimited, List.of(lowDefault)).limits()).containsEntry("cpu", 6000L);
    }

    @Test
    void aRatioHoldsInTheApiServersArithmetic() {
        Limits range = new Limits("r", "Pod", Map.of(), Map.of(), Footprint.NONE, of("memory", 2007L));

        assertThat(HelperResources.fit(new Footprint(of("memory", 1L), of("memory", 2007L)), List.of(range))
                        .request("memory"))
                .isEqualTo(1001);
    }

    @Property(seed = "1", tries = 2000)
    void rangesThatAdmitAnyPodAdmitTheHelper(
            @ForAll @IntRange(max = 2) int which,
            @ForAll @IntRange(min = 1, max = 2000) int min,
            @ForAll @IntRange(max = 2000) int span,
            @ForAll @IntRange(min = 1000, max = 12_000) int ratio) {
        String resource = List.of("cpu", "memory", "ephemeral-storage").get(which);
        Map<String, Long> max = of(resource, (long) min + span);
        List<Limits> ranges = List.of(
                new Limits("a", "Pod", of(resource, (long) min), Map.of(), Footprint.NONE, of(resource, (long) ratio)),
                new Limits("b", "Container", Map.of(), max, new Footprint(max, max), Map.of()));

        Footprint fitted = HelperResources.fit(WANTED, ranges);

        assertThat(fitted.limits().get(resource)).isGreaterThanOrEqualTo(fitted.request(resource));
        assertThat(ranges)
                .allSatisfy(range -> assertThat(range.objection(SiteBuilder.demand("helper", fitted)))
                        .isEmpty());
    }

    private static Map<String, Long> of(String resource, Long amount) {
        Map<String, Long> amounts = new HashMap<>();
        amounts.compute(resource, (any, none) -> amount);
        return amounts;
    }
}
