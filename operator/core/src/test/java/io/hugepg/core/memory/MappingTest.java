package io.hugepg.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MappingTest {
    private static final String OTHERS =
            map("rw-p 00000000 00:00 0     [heap]", 4) + map("rw-s 00000000 00:2f 2     /dev/shm/PostgreSQL.1293", 4);

    @Test
    void findsHugePagesAndTheirSize() {
        String smaps = OTHERS + map("rw-s 00000000 00:10 77    /anon_hugepage (deleted)", 1_048_576) + OTHERS;
        assertThat(Mapping.ofSegment(smaps)).contains(new Mapping(PageSize.GI_1, true));
    }

    @Test
    void largeBasePagesAreNotHugePages() {
        String smaps = OTHERS + map("rw-s 00000000 00:01 77    /dev/zero (deleted)", 64);
        assertThat(Mapping.ofSegment(smaps)).contains(new Mapping(new PageSize(65_536), false));
    }

    @Test
    void aProcessWithNoSegmentHasNoMapping() {
        assertThat(Mapping.ofSegment(OTHERS)).isEmpty();
    }

    private static String map(String header, int kibibytes) {
        return "7f0000000000-7f0040000000 " + header + "\nSize:     1048576 kB\nKernelPageSize:  " + kibibytes
                + " kB\n";
    }
}
