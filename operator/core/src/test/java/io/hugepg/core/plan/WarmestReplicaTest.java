package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.placement.Taint;
import io.hugepg.core.plan.step.Step;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WarmestReplicaTest extends PlacedByHand {
    @Test
    void aDrainGoesToTheWarmestReplicaAndStaysWithIt() {
        runTwo();
        spec.instances = 3;
        pass();
        start("db-3", "b", REPLICA);
        lead(Set.of("db-2", "db-3"), 0);
        pass();
        warmth("db-2", 40);
        warmth("db-3", 95);
        changeNode("a", true, Map.of(), new Taint("karpenter.sh/disrupted", "", "NoSchedule"));

        assertThat(pass().steps()).contains(new Step.Warm("db-1", "db-3"));
        warmth("db-2", 100);
        assertThat(pass().steps()).contains(new Step.Warm("db-1", "db-3"));
    }

    private void warmth(String name, int percent) {
        report(name, SampleReport.saying(it -> it.warmth = Optional.of(percent)));
    }
}
