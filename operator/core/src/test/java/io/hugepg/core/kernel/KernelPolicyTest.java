package io.hugepg.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelPolicyTest {
    private final List<Problem> problems = new ArrayList<>();

    private KernelPolicy read(String min, String max, String... excluded) {
        return KernelPolicy.read(min, max, List.of(excluded), problems::add);
    }

    private static boolean admits(KernelPolicy policy, Map<String, String> labels) {
        return policy.rules().stream().allMatch(rule -> rule.match().matches(labels));
    }

    @Test
    void noPolicyMakesNoRule() {
        assertThat(read(null, " ").rules()).isEmpty();
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"5.19, false", "6.1, false", "6.2, true", "6.9, true", "6.18, true", "6.19, false", "7.0, false"})
    void boundsAreInclusiveAndNumeric(String kernel, boolean admitted) {
        String code = Integer.toString(KernelVersion.parse(kernel).orElseThrow().code());
        assertThat(admits(read("6.2", "6.18"), Map.of(NodeLabels.KERNEL_CODE, code)))
                .isEqualTo(admitted);
    }

    @Test
    void onlyTheExcludedModeIsKeptOff() {
        KernelPolicy policy = read(null, null, "lazy");
        assertThat(admits(policy, Map.of(NodeLabels.PREEMPTION, "lazy"))).isFalse();
        assertThat(admits(policy, Map.of(NodeLabels.PREEMPTION, "full"))).isTrue();
    }

    @Test
    void aNodeThatIsNotInspectedIsNotEligible() {
        assertThat(List.of(read("6.1", null), read(null, "6.1"), read(null, null, "lazy")))
                .noneMatch(policy -> admits(policy, Map.of()));
    }

    @Test
    void untidyInputGivesTheSameRules() {
        assertThat(read(" v6.1", "V6.18.3 ", " Lazy", "PREEMPT_RT", "preempt=lazy")
                        .rules())
                .isEqualTo(read("6.1", "6.18", "rt", "lazy").rules());
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "7.0, 6.18, lazy, minVersion, above maxVersion 6.18",
        "six, , lazy, minVersion, major.minor",
        ", 6, lazy, maxVersion, major.minor",
        ", , lazzy, excludePreemption, lazzy",
        ", , none voluntary full lazy rt, excludePreemption, Every mode"
    })
    void aMistakeNamesItsField(String min, String max, String excluded, String field, String text) {
        read(min, max, excluded.split(" "));
        assertThat(problems).singleElement().satisfies(problem -> {
            assertThat(problem.field()).isEqualTo("spec.kernel." + field);
            assertThat(problem.message()).contains(text);
        });
    }
}
