package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.step.Step;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LingeringPodsTest extends PlacedByHand {
    @ParameterizedTest
    @CsvSource({
        "true, true, true, 31, true",
        "true, true, true, 5, false",
        "false, true, true, 31, false",
        "true, false, true, 3600, false",
        "true, true, false, 31, false"
    })
    void aPodIsRemovedOnlyOncePostgresIsKnownToHaveEndedInIt(
            boolean deleting, boolean ended, boolean nodeReady, int seconds, boolean removed) {
        runTwo();
        Instance replica = instances.get("db-2");
        Instance.Pod pod = replica.pod().orElseThrow();
        var report = SampleReport.saying(it -> it.ended = ended);
        var leaving = new Instance.Pod(
                pod.uid(),
                pod.shape(),
                pod.age(),
                pod.node(),
                Optional.empty(),
                deleting,
                false,
                ServerState.Starting.IDLE,
                report);
        instances.put("db-2", new Instance("db-2", replica.claim(), replica.template(), Optional.of(leaving)));
        changeNode("b", nodeReady, Map.of());

        pass();
        now = now.plusSeconds(seconds);

        assertThat(pass().steps().contains(new Step.AbandonPod("db-2"))).isEqualTo(removed);
    }
}
