package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.placement.Taint;
import io.hugepg.core.plan.failover.FailoverRules;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who leads when Patroni cannot tell, and what moves a primary. */
class LeaderElectionTest extends PlacedByHand {
    private static final Step WARM = new Step.Warm("db-1", "db-2");

    @Test
    void withNoRecordNobodyIsNamedUntilEveryCopyRunsAndThenTheNewestTimelineWins() {
        runTwo();
        patroni = new PatroniView(
                Optional.of("42"),
                Optional.of("db-2"),
                Optional.of(now),
                Set.of(),
                false,
                Set.of(),
                new PatroniView.Records(false, true, Optional.of("unknown"), false));
        start("db-2", "b", new ServerState.Replica(false, 1, 900));
        replace("db-1", ServerState.Starting.IDLE, PodReport.NOTHING);

        assertThat(pass().steps()).noneMatch(Step.NameSuccessor.class::isInstance);
        assertThat(condition("Ready").message()).contains("Waiting for db-1", "hugepg.io/successor");
        assertThat(ledger.orElseThrow().identity().primary()).isEqualTo("db-1");

        start("db-1", new ServerState.Replica(false, 2, 100));
        assertThat(pass().steps()).contains(new Step.NameSuccessor("db-1", true));
    }

    @Test
    void anEmptyInstanceIsNotWaitedFor() {
        runTwo();
        patroni = new PatroniView(
                Optional.of("42"),
                Optional.empty(),
                Optional.empty(),
                Set.of(),
                false,
                Set.of(),
                new PatroniView.Records(false, true, Optional.empty(), false));
        start("db-1", REPLICA);
        replace("db-2", ServerState.Starting.EMPTY, PodReport.NOTHING);
        assertThat(pass().steps()).contains(new Step.NameSuccessor("db-1", true));
    }

    @Test
    void copiesThatBlockEachOthersElectionYieldToTheNewerTimeline() {
        spec.durability = Durability.ASYNCHRONOUS;
        runTwo();
        start("db-1", new ServerState.Replica(false, 1, 900));
        start("db-2", "b", new ServerState.Replica(false, 2, 100));
        now = now.plusSeconds(30);
        assertThat(pass().steps()).noneMatch(Step.NameSuccessor.class::isInstance);
        now = now.plusSeconds(30);
        assertThat(pass().steps()).contains(new Step.NameSuccessor("db-2", false));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSlotThatGoesWithAFailoverIsWarnedOf(boolean failover) {
        runTwo();
        slots.put("db-1", List.of(slot("feed", true, false, 0)));
        restart();
        pass();
        slots.clear();
        restart();
        if (failover) {
            start("db-2", "b", snapshot().primaryRole().orElseThrow());
            patroni = new PatroniView(
                    Optional.of("42"),
                    Optional.of("db-2"),
                    Optional.of(now),
                    Set.of(),
                    false,
                    Set.of(),
                    PatroniView.Records.WHOLE);
        }
        assertThat(pass().steps().toString().contains("SlotVanished")).isEqualTo(failover);
    }

    @Test
    void onlySynchronousClustersFailOverAtAnyLagAndAtOnce() {
        runTwo();
        assertThat(FailoverRules.of(ledger.orElseThrow())).satisfies(rules -> {
            assertThat(rules.mostLag()).isGreaterThan(1L << 50);
            assertThat(rules.startSeconds()).isZero();
        });
        spec.durability = Durability.ASYNCHRONOUS;
        assertThat(FailoverRules.of(pass().ledger())).satisfies(rules -> {
            assertThat(rules.mostLag()).isEqualTo(1 << 20);
            assertThat(rules.startSeconds()).isGreaterThan(86_400);
            assertThat(rules.blind(new PatroniView.Records(false, false, Optional.empty(), false)))
                    .isTrue();
            assertThat(rules.blind(new PatroniView.Records(false, true, Optional.empty(), false)))
                    .isFalse();
        });
    }

    @Test
    void anAbandonedClaimToRunInitdbIsRemoved() {
        sized();
        start("db-1", REPLICA);
        replace(
                "db-1",
                new ServerState.Starting("initializing new cluster", ServerState.Stage.WORKING),
                PodReport.NOTHING);
        patroni = new PatroniView(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Set.of(),
                false,
                Set.of(),
                new PatroniView.Records(false, false, Optional.empty(), true));
        pass();
        now = now.plusSeconds(60);
        assertThat(pass().steps()).doesNotContain(new Step.AllowInitdb());

        replace("db-1", ServerState.Starting.IDLE, PodReport.NOTHING);
        assertThat(pass().steps()).doesNotContain(new Step.AllowInitdb());
        now = now.plusSeconds(30);
        assertThat(pass().steps()).contains(new Step.AllowInitdb());
    }

    @ParameterizedTest
    @CsvSource({
        "karpenter.sh/disrupted, NoSchedule, true",
        "ToBeDeletedByClusterAutoscaler, NoSchedule, true",
        "DeletionCandidateOfClusterAutoscaler, PreferNoSchedule, false",
        "dedicated, NoSchedule, false"
    })
    void aPrimaryLeavesANodeThatAnAutoscalerIsRemoving(String key, String effect, boolean leaves) {
        runTwo();
        changeNode("a", true, Map.of(), new Taint(key, "", effect));
        assertThat(pass().steps().contains(WARM)).isEqualTo(leaves);
    }

    @Test
    void aSwitchoverWaitsForAReplicaOnlyWhileItGains() {
        runTwo();
        requests = ActionAnnotations.NONE.withSwitchover("db-2");
        lead(Set.of("db-2"), 2L << 30);
        assertThat(pass().steps()).doesNotContain(WARM);
        now = now.plusSeconds(90);
        lead(Set.of("db-2"), 1L << 30);
        assertThat(pass().steps()).doesNotContain(WARM);
        lead(Set.of("db-2"), 3L << 30);
        assertThat(pass().steps()).contains(WARM);
    }

    @Test
    void aSwitchoverWaitsUntilNoSlotWouldBeLostOrComeBack() {
        runTwo();
        requests = ActionAnnotations.NONE.withSwitchover("db-2");
        List<ReplicationSlot> feed = List.of(slot("feed", true, false, 0));
        for (String holder : List.of("db-1", "db-2")) {
            slots.clear();
            slots.put(holder, feed);
            restart();
            assertThat(pass().progress().toString()).contains("slot feed");
        }
        slots.put("db-1", feed);
        restart();
        assertThat(pass().steps()).contains(WARM);
    }

    @ParameterizedTest
    @CsvSource({"19, true", "20, false"})
    void aSwitchoverOutlastsAMomentInWhichItsReplicaIsTooBusyToAnswer(int seconds, boolean happens) {
        runTwo();
        requests = ActionAnnotations.NONE.withSwitchover("db-2");
        replace("db-2", new ServerState.Unreachable("it timed out", ServerState.Symptom.BUSY), PodReport.NOTHING);
        pass();
        now = now.plusSeconds(seconds);
        assertThat(pass().steps().toString().contains("SwitchoverRefused")).isEqualTo(!happens);

        start("db-2", "b", REPLICA);

        assertThat(pass().steps().contains(WARM)).isEqualTo(happens);
    }

    @Test
    void aSwitchoverOutlastsTheRestartThatASlotNeeds() {
        runTwo();
        requests = ActionAnnotations.NONE.withSwitchover("db-2");
        slots.put("db-1", List.of(slot("feed", true, false, 0)));
        restart();
        report("db-2", SampleReport.saying(it -> it.slotsNeedRestart = true));
        pass();
        now = now.plusSeconds(10);
        assertThat(pass().steps()).anyMatch(Step.Restart.class::isInstance);

        replace("db-2", ServerState.Starting.IDLE, PodReport.NOTHING);
        pass();
        slots.put("db-2", slots.get("db-1"));
        restart();

        assertThat(pass().steps()).contains(WARM);
    }

    @Test
    void onlyPatronisOwnSlotsAreDroppedAndOnlyIfVoidOrOrphaned() {
        runTwo();
        slots.put(
                "db-1",
                List.of(
                        slot("db_2_0", false, true, 0),
                        slot("db_3_0", false, false, 0),
                        slot("db_4_0", true, true, 0),
                        slot("mine", false, true, 0)));
        slots.put("db-2", List.of(slot("db_1_0", false, false, 0)));
        restart();
        assertThat(pass().steps())
                .filteredOn(Step.DropSlot.class::isInstance)
                .containsExactly(new Step.DropSlot("db-1", "db_2_0"), new Step.DropSlot("db-1", "db_3_0"));
    }

    @ParameterizedTest
    @CsvSource({"49, false, Healthy", "50, false, SlotLagging", "0, true, SlotLost"})
    void aSlotIsReportedBeforeItIsLost(int percent, boolean lost, Reason reason) {
        runTwo();
        List.of("db-1", "db-2").forEach(name -> slots.put(name, List.of(slot("feed", true, lost, percent))));
        restart();
        assertThat(condition("SlotsHealthy").reason()).isEqualTo(reason);
    }

    @Test
    void redundantFollowsTheSynchronousReplicaAndNamesASharedZone() {
        runTwo();
        assertThat(condition("Redundant").reason()).isEqualTo(Reason.Replicated);
        changeNode("a", true, Map.of("topology.kubernetes.io/zone", "one"));
        changeNode("b", true, Map.of("topology.kubernetes.io/zone", "two"));
        start("db-2", "a", REPLICA);
        assertThat(condition("Redundant").message()).contains("in the zone one");
        lead(Set.of(), 0);
        assertThat(condition("Redundant").truth()).isEqualTo(StatusCondition.Truth.False);
    }

    private void restart() {
        start("db-2", "b", REPLICA);
        lead(Set.of("db-2"), 0);
    }

    private static ReplicationSlot slot(String name, boolean logical, boolean lost, long percent) {
        return new ReplicationSlot(name, logical, logical, false, lost, percent, Optional.of(100 - percent));
    }
}
