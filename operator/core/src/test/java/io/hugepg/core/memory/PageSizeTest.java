package io.hugepg.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageSizeTest {
    @ParameterizedTest
    @CsvSource({"2Mi,2Mi", "2MB,2Mi", "' 2 m ',2Mi", "2048kB,2Mi", "1024Mi,1Gi", "1g,1Gi", "64Ki,64Ki", "16Gi,16Gi"})
    void readsSizesAsPeopleTypeThem(String typed, String meant) {
        assertThat(PageSize.parse(typed)).map(PageSize::toString).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2", "3Mi", "0Mi", "1Ki", "-2Mi", "huge", "99999999999999999999Gi"})
    void refusesWhatIsNoPageSize(String typed) {
        assertThat(PageSize.parse(typed)).isEmpty();
    }

    @Property(seed = "1")
    void aRequestCoversItsSegmentAndWastesUnderEightMebibytesAndAPage(
            @ForAll @IntRange(min = 1, max = 4_000_000) int mebibytes,
            @ForAll @IntRange(min = 16, max = 34) int shift) {
        Bytes segment = Bytes.mebi(mebibytes);
        PageSize size = new PageSize(1L << shift);
        assertThat(HugePages.covering(segment, size).total())
                .isStrictlyBetween(segment, segment.plus(Bytes.mebi(8)).plus(size.times(1)));
    }
}
