package io.hugepg.core.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InspectionTest {
    @Test
    void takesTheLargestMappingAndLetsTheCommandLineWin() {
        Postmaster server = Inspection.parse("""
                server
                visible
                major 9.6
                mapping 7f0000000000-7f0009000000 /anon_hugepage 2048kB
                mapping 7f1000000000-7f1000001000 /SYSV0052e2c1 4kB
                configured
                setting shared_buffers = 128MB
                setting Shared_Buffers '1 GB'
                setting max_connections=100
                argument --max-connections=50
                finished
                """).orElseThrow().servers().get(0);

        assertThat(server.major()).contains(9);
        assertThat(server.segment()).contains(new Postmaster.Segment(Bytes.mebi(144), PageSize.MI_2, true));
        assertThat(server.parameters()).isEqualTo(Map.of("shared_buffers", "1 GB", "max_connections", "50"));
    }

    @Test
    void dropsAProcessWithNoDataDirectoryButKeepsOneThatIsClosedToView() {
        assertThat(Inspection.parse("server\nvisible\nmajor \nserver\nfinished\n")
                        .orElseThrow()
                        .servers())
                .containsExactly(new Postmaster(Optional.empty(), Optional.empty(), Map.of(), false));
    }

    @Test
    void trustsNoOutputThatIsCutShort() {
        assertThat(Inspection.parse("server\nvisible\nmajor 17\n")).isEmpty();
    }
}
