package io.hugepg.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExposureTest {
    private static Map<String, String> labels(String mode, String thp) {
        Map<String, String> labels = new HashMap<>();
        labels.put(NodeLabels.PREEMPTION, mode);
        labels.put(NodeLabels.SHARED_MEMORY_THP, thp);
        labels.values().removeIf(value -> value == null);
        return labels;
    }

    @ParameterizedTest
    @CsvSource({
        "lazy, false, false, 18, Exposed",
        "full, false, false, 17, Exposed",
        "lazy, false, true, 17, Safe",
        "lazy, true, false, 17, Safe",
        "lazy, false, false, 19, Safe",
        "none, false, false, 17, Safe",
        "voluntary, , false, 17, Safe",
        "rt, false, false, 17, Safe",
        ", , true, 17, Safe",
        ", true, false, 17, Safe",
        ", false, false, 17, Unknown",
        "lazy, , false, 17, Unknown"
    })
    void needsEveryPrecondition(String mode, String thp, boolean onHugePages, int postgres, String verdict) {
        Exposure exposure = Exposure.judge(labels(mode, thp), onHugePages, postgres, Bytes.gibi(1), 2);
        assertThat(exposure.getClass().getSimpleName()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"1, 2, unlikely to matter", "64, 4, risk is low", "1, 96, risk is low", "96, 96, risk is real"})
    void weighsBuffersAndCoresAndGivesTheFix(int gibibytes, int cores, String weight) {
        assertThat(Exposure.judge(labels("lazy", "false"), false, 17, Bytes.gibi(gibibytes), cores)
                        .explanation())
                .contains(weight, gibibytes + "Gi", cores + " cores", "spec.hugePages.policy");
    }
}
