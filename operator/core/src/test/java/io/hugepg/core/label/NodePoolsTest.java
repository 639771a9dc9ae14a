package io.hugepg.core.label;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NodePoolsTest {
    @Test
    void prefersTheCustomLabelThenThePlatformsThenTheInstanceType() {
        Map<String, String> labels = new HashMap<>(Map.of("team/pool", "", NodePools.LABEL, "stale"));
        Optional<String> custom = Optional.of("team/pool");
        assertThat(NodePools.nameOf(labels, custom)).isEqualTo("default");
        labels.put("node.kubernetes.io/instance-type", "m8g.large");
        assertThat(NodePools.nameOf(labels, custom)).isEqualTo("m8g.large");
        labels.put("cloud.google.com/gke-nodepool", "db");
        assertThat(NodePools.nameOf(labels, custom)).isEqualTo("db");
        labels.put("team/pool", "ours");
        assertThat(NodePools.nameOf(labels, custom)).isEqualTo("ours");
    }
}
