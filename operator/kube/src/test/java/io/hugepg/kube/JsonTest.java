package io.hugepg.kube;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Run;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void aTextWithTooManyTokensIsNotRead() {
        assertThat(Json.read("[" + "{},".repeat(Json.MOST_TOKENS / 2) + "{}]", JsonNode.class))
                .isEmpty();
        assertThat(Json.read("[" + "{},".repeat(Json.MOST_TOKENS / 2 - 2) + "{}]", JsonNode.class))
                .isPresent();
    }

    @Test
    void theLongestBenchmarkIsReadBack() {
        Run run =
                new Run(0, 1, Collections.nCopies(120, 1.0), new Run.Latency(1, 2, 3), 1, Bytes.ZERO, 1, 1, 1, 1, 0.1);
        // The most rounds, on base pages and the four huge page sizes of arm64.
        List<Arm> arms = Collections.nCopies(5, new Arm(PageSize.MI_2, true, Collections.nCopies(30, run), null));

        assertThat(Json.read(Json.write(arms), Arm[].class).map(List::of)).contains(arms);
    }
}
