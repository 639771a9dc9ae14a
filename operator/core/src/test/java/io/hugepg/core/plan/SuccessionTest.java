package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.cluster.Durability;
import io.hugepg.core.cluster.FailoverRules;
import io.hugepg.core.cluster.Patroni;
import io.hugepg.core.cluster.PodReport;
import io.hugepg.core.cluster.ReplicationSlot;
import io.hugepg.core.cluster.Requests;
import io.hugepg.core.cluster.Server;
import io.hugepg.core.health.Finding;
import io.hugepg.core.placement.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who leads when Patroni cannot tell, and what moves a primary. */
class SuccessionTest extends PlacedByHand {
    private static final Step WARM = new Step.Warm("db-1", "db-2");

    @Test
    void withNoRecordNobodyIsNamedUntilEveryCopyRunsAndThenTheNewestTimelineWins() {
        runTwo();
        patroni = new Patroni(
                Optional.of("42"),
                Optional.of("db-2"),
                Optional.of(now),
                Set.of(),
                false,
                Set.of(),
                new Patroni.Records(false, true, Optional.of("unknown"), false));
        start("db-2", "b", new Server.Replica(false, 1, 900));
        replace("db-1", Server.Starting.IDLE, PodReport.NOTHING);

        assertThat(pass().steps()).noneMatch(Step.NameSuccessor.class::isInstance);
        assertThat(condition("Ready").message()).contains("Waiting for db-1", "hugepg.io/successor");
        assertThat(ledger.orElseThrow().identity().primary()).isEqualTo("db-1");

        start("db-1", new Server.Replica(false, 2, 100));
        assertThat(pass().steps()).contains(new Step.NameSuccessor("db-1", true));
    }

    @Test
    void anEmptyInstanceIsNotWaitedFor() {
        runTwo();
        patroni = new Patroni(
                Optional.of("42"),
                Optional.empty(),
                Optional.empty(),
                Set.of(),
                false,
                Set.of(),
                new Patroni.Records(false, true, Optional.empty(), false));
        start("db-1", REPLICA);
        replace("db-2", Server.Starting.EMPTY, PodReport.NOTHING);
        assertThat(pass().steps()).contains(new Step.NameSuccessor("db-1", true));
    }

    @Test
    void copiesThatBlockEachOthersElectionYieldToTheNewerTimeline() {
        spec.durability = Durability.ASYNCHRONOUS;
        runTwo();
        start("db-1", new Server.Replica(false, 1, 900));
        start("db-2", "b", new Server.Replica(false, 2, 100));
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
            patroni = new Patroni(
                    Optional.of("42"),
                    Optional.of("db-2"),
                    Optional.of(now),
                    Set.of(),
                    false,
                    Set.of(),
                    Patroni.Records.WHOLE);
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
            assertThat(rules.blind(new Patroni.Records(false, false, Optional.empty(), false)))
                    .isTrue();
            assertThat(rules.blind(new Patroni.Records(false, true, Optional.empty(), false)))
                    .isFalse();
        });
    }

    @Test
    void anAbandonedClaimToRunInitdbIsRemoved() {
        sized();
        start("db-1", REPLICA);
        replace("db-1", new Server.Starting("initializing new cluster", true), PodReport.NOTHING);
        patroni = new Patroni(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Set.of(),
                false,
                Set.of(),
                new Patroni.Records(false, false, Optional.empty(), true));
        pass();
        now = now.plusSeconds(60);
        assertThat(pass().steps()).doesNotContain(new Step.AllowInitdb());

        replace("db-1", Server.Starting.IDLE, PodReport.NOTHING);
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
        requests = Requests.NONE.withSwitchover("db-2");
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
        requests = Requests.NONE.withSwitchover("db-2");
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
        requests = Requests.NONE.withSwitchover("db-2");
        replace("db-2", new Server.Unreachable("it timed out", true), PodReport.NOTHING);
        pass();
        now = now.plusSeconds(seconds);
        assertThat(pass().steps().toString().contains("SwitchoverRefused")).isEqualTo(!happens);

        start("db-2", "b", REPLICA);

        assertThat(pass().steps().contains(WARM)).isEqualTo(happens);
    }

    @Test
    void aSwitchoverOutlastsTheRestartThatASlotNeeds() {
        runTwo();
        requests = Requests.NONE.withSwitchover("db-2");
        slots.put("db-1", List.of(slot("feed", true, false, 0)));
        restart();
        report("db-2", new PodReport(true, Optional.empty(), Optional.empty(), true, "", ""));
        pass();
        now = now.plusSeconds(10);
        assertThat(pass().steps()).anyMatch(Step.Restart.class::isInstance);

        replace("db-2", Server.Starting.IDLE, PodReport.NOTHING);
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
    void aSlotIsReportedBeforeItIsLost(int percent, boolean lost, String reason) {
        runTwo();
        List.of("db-1", "db-2").forEach(name -> slots.put(name, List.of(slot("feed", true, lost, percent))));
        restart();
        assertThat(condition("SlotsHealthy").reason()).isEqualTo(reason);
    }

    @Test
    void redundantFollowsTheSynchronousReplicaAndNamesASharedZone() {
        runTwo();
        assertThat(condition("Redundant").reason()).isEqualTo("Replicated");
        changeNode("a", true, Map.of("topology.kubernetes.io/zone", "one"));
        changeNode("b", true, Map.of("topology.kubernetes.io/zone", "two"));
        start("db-2", "a", REPLICA);
        assertThat(condition("Redundant").message()).contains("in the zone one");
        lead(Set.of(), 0);
        assertThat(condition("Redundant").truth()).isEqualTo(Finding.Truth.False);
    }

    private void restart() {
        start("db-2", "b", REPLICA);
        lead(Set.of("db-2"), 0);
    }

    private static ReplicationSlot slot(String name, boolean logical, boolean lost, long percent) {
        return new ReplicationSlot(name, logical, logical, false, lost, percent, Optional.of(100 - percent));
    }
}
