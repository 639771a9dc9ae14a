package io.hugepg.controller.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.node.PoolNorm;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CensusTest {
    private final Wakeups wakeups = new Wakeups();
    private final Census census = new Census(wakeups);

    private PoolNorm record(String node, String pool, String release) {
        return census.record(node, new Census.Member(pool, new PoolNorm.Shape("", release, Map.of())));
    }

    @Test
    void aPoolThatOnlyGrowsWakesNoNode() {
        record("a", "db", "6.1");
        wakeups.drain();
        record("b", "db", "6.1");
        record("a", "db", "6.1");
        record("c", "db", "7.0");
        assertThat(wakeups.drain()).isEmpty();
    }

    @Test
    void aNewNormWakesItsPoolAlone() {
        record("a", "db", "6.1");
        record("b", "db", "6.1");
        record("other", "web", "6.1");
        wakeups.drain();
        assertThat(record("b", "db", "7.0").release()).contains("7.0");
        assertThat(wakeups.drain()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aNodeThatLeavesOrMovesNoLongerCounts() {
        record("a", "db", "6.1");
        record("b", "db", "7.0");
        record("c", "db", "7.0");
        census.record("b", null);
        record("c", "web", "7.0");
        assertThat(record("a", "db", "6.1").release()).contains("6.1");
    }
}
