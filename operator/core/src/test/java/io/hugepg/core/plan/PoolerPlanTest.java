package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.ledger.PoolerShape;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.plan.pooler.PoolerTarget;
import io.hugepg.core.plan.step.Pause;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolerPlanTest extends PlacedByHand {
    private static final ExtraMetadata LABELLED = new ExtraMetadata(Map.of("team", "shop"), Map.of());
    private static final PoolerView.Pod RUNNING = new PoolerView.Pod(
            "p", Optional.of("a"), Optional.of("10.0.0.1"), true, false, Optional.empty(), Optional.empty());

    @BeforeEach
    void start() {
        spec.pooler = Optional.of(PoolerSpec.USUAL);
        runTwo();
    }

    @ParameterizedTest
    @CsvSource({"5, 5, ", "11, 11, PATIENT", "119, 5, ", "120, 5, FORCED"})
    void aPauseThatWasGivenUpIsTriedAgainAndInTheEndForced(int sinceFirst, int sinceLast, Pause pause) {
        requests = requests.withSwitchover("db-2");
        patroni = new PatroniView(
                patroni.systemId(),
                patroni.leader(),
                patroni.renewed(),
                patroni.voters(),
                false,
                Set.of("db-2"),
                patroni.records());
        pooler = new PoolerView(
                Optional.empty(),
                List.of(),
                Optional.of(
                        new PoolerView.HeldUp(now.minusSeconds(sinceFirst), now.minusSeconds(sinceLast), List.of())));

        Plan plan = pass();

        assertThat(plan.steps().stream()
                        .filter(Step.Switchover.class::isInstance)
                        .map(step -> ((Step.Switchover) step).pause()))
                .isEqualTo(Stream.ofNullable(pause).toList());
        assertThat(plan.ledger().operations().current().orElseThrow().phase())
                .isEqualTo(pause == null ? "Pausing" : "Promoting");
    }

    @Test
    void podsWithClientsAreReplacedOnlyForAChangeOfThePoolersOwnFields() {
        PoolerShape first = target("chart:1", ExtraMetadata.NONE);
        pooler = deployed(first, Optional.empty());
        assertThat(target("chart:2", LABELLED)).isEqualTo(first);

        spec.pooler = Optional.of(
                new PoolerSpec(3, PoolerSpec.Mode.Session, Map.of("query_timeout", "5"), Footprint.NONE, null, null));
        pass();
        assertThat(target("chart:2", LABELLED)).isEqualTo(first);

        spec.pooler = Optional.of(
                new PoolerSpec(2, PoolerSpec.Mode.Transaction, Map.of("pkt_buf", "8192"), Footprint.NONE, null, null));
        pass();
        assertThat(target("chart:2", LABELLED))
                .extracting(PoolerShape::image, PoolerShape::metadata)
                .containsExactly("chart:2", LABELLED);
    }

    @Test
    void podsThatAreRefusedGetTheNewLabels() {
        pooler = deployed(target("chart:1", ExtraMetadata.NONE), Optional.of("a label is required"));

        assertThat(target("chart:1", LABELLED).metadata()).isEqualTo(LABELLED);
        assertThat(condition("Ready").reason()).isEqualTo(Reason.PoolerFailing);
    }

    @Test
    void aPreviewSaysWhenThePoolersClientsWouldBeDisconnected() {
        assertThat(previewed()).isEmpty();
        spec.pooler =
                Optional.of(new PoolerSpec(2, PoolerSpec.Mode.Transaction, Map.of(), Footprint.NONE, null, "other"));
        assertThat(previewed()).containsExactly("The pooler's pods are replaced, and their clients reconnect.");
        spec.pooler = Optional.empty();
        assertThat(previewed()).containsExactly("The pooler is removed, and its clients are disconnected.");
    }

    private List<String> previewed() {
        return SpecPreview.of(
                        snapshot(),
                        ((ParsedSpec.Valid) spec.intent()).spec(),
                        ledger.orElseThrow()
                                .sizings()
                                .sized()
                                .values()
                                .iterator()
                                .next())
                .changes();
    }

    private static PoolerView deployed(PoolerShape shape, Optional<String> refusal) {
        return new PoolerView(
                Optional.of(new PoolerView.Deployment(shape, true, refusal)), List.of(RUNNING), Optional.empty());
    }

    private PoolerShape target(String image, ExtraMetadata metadata) {
        return PoolerTarget.of(snapshot(), ledger.orElseThrow(), image, metadata)
                .orElseThrow()
                .shape();
    }
}
