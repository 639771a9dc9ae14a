package io.hugepg.controller.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.kube.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SubsetTest {
    private static final Map<String, Object> WANTED = Map.of("labels", Map.of("a", "1"), "selector", Map.of("a", "1"));

    @Test
    void anotherWritersLabelIsLeftAloneButNotItsKeyInASelector() {
        assertThat(holds(Map.of("labels", Map.of("a", "1", "b", "2"), "selector", Map.of("a", "1"))))
                .isTrue();
        assertThat(holds(Map.of("labels", Map.of("a", "1"), "selector", Map.of("a", "1", "b", "2"))))
                .isFalse();
    }

    private static boolean holds(Map<String, Object> actual) {
        return Subset.holds(Json.tree(actual), Json.tree(WANTED));
    }
}
