package io.hugepg.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.S3Bucket;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PrimaryChanges;
import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.Planner;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.StatusCondition;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** Narrow races, played by hand so that they do not depend on a seed. db-1 leads on node a, and db-2 is on b. */
class ScenarioTest {
    private final World world = new World(0, Planner::plan);
    private final Kubernetes kubernetes = world.kubernetes;

    @Test
    void aSurplusInstanceStaysIfAnotherIsLostBeforeItStops() {
        beginToScaleDownFrom(3);

        loseNode("b");
        world.converge();

        assertThat(world.operator.ledger.orElseThrow().members()).containsOnlyKeys("db-1", "db-3");
    }

    @Test
    void aSurplusInstanceStaysIfThePrimaryIsLostBeforeItStops() {
        beginToScaleDownFrom(2);

        loseNode("a");
        world.operator.tick();
        world.converge();

        assertThat(world.patronis.leader.name).isEqualTo("db-2");
    }

    @Test
    void aStandbyKeepsItsPodsAndTheirIdentityWhileItWaitsToBePromoted() {
        S3Bucket bucket =
                new S3Bucket("backups", "s3.example", "eu-west-1", false, S3Bucket.Keys.WEB_IDENTITY, null, null);
        world.edit(spec -> spec.standby =
                Optional.of(new StandbySource(new Repository(bucket, null, "/east", null, null, null), null, 2, null)));
        runUntil(() -> world.operator
                .ledger
                .flatMap(Ledger::standby)
                .filter(order -> order.phase() == StandbyOrder.Phase.Following)
                .isPresent());

        world.edit(spec -> spec.standby = Optional.empty());
        int[] rounds = {0};
        runUntil(() -> rounds[0]++ == 40);

        Ledger ledger = world.operator.ledger.orElseThrow();
        assertThat(ledger.standby().map(StandbyOrder::phase)).contains(StandbyOrder.Phase.Promoting);
        assertThat(ledger.members().values())
                .isNotEmpty()
                .allMatch(member -> member.shape().attached().webIdentity());
    }

    @Test
    void aPromotedClusterComesAfterItsSourceAndBeforeAnyStandby() {
        world.edit(spec -> spec.instances = 1);
        world.converge();
        long asFirstPrimary = world.operator.ledger.orElseThrow().precedence();
        world.edit(spec -> spec.standby = Optional.of(new StandbySource(null, "source", 2, null)));
        runUntil(() -> world.operator
                .ledger
                .flatMap(Ledger::standby)
                .filter(order -> order.phase() == StandbyOrder.Phase.Following)
                .isPresent());
        assertThat(world.operator.ledger.orElseThrow().precedence()).isEqualTo(asFirstPrimary);
        world.source.promoted = true;
        runUntil(() -> world.operator.ledger.orElseThrow().precedence() != asFirstPrimary);
        long asStandby = world.operator.ledger.orElseThrow().precedence();

        world.source.overridden = true;
        world.edit(spec -> spec.standby = Optional.empty());
        world.annotations.put(ActionAnnotations.PROMOTE, "now");
        world.converge();

        assertThat(world.operator.ledger.orElseThrow().precedence()).isStrictlyBetween(asFirstPrimary, asStandby);
    }

    @Test
    void largerSettingsStayAnnouncedUntilThePrimaryRunsWithThem() {
        world.edit(spec -> spec.instances = 2);
        world.converge();

        world.edit(spec -> spec.parameters.put("max_connections", "300"));
        runUntil(() -> notice().isPresent());
        runUntil(() -> {
            Slot leader = world.patronis.leader;
            boolean inForce = leader != null
                    && leader.runs()
                    && leader.pod.running.capacity().connections() == 300;
            assertThat(inForce
                            || notice().filter(text -> text.contains("max_connections=300"))
                                    .isPresent())
                    .isTrue();
            return inForce;
        });
        world.converge();

        assertThat(notice()).isEmpty();
    }

    private Optional<String> notice() {
        return world.operator.ledger.map(ledger -> ledger.config().reloadable().get(PatroniConfig.NOTICE));
    }

    @Test
    void aSwitchoverIsNoFailoverEvenIfTheOperatorDiesMeanwhile() {
        beginToSwitchOver();
        world.operator.die(300);

        world.converge();

        assertThat(successions()).isEqualTo(new PrimaryChanges(1, 0));
    }

    @Test
    void aSwitchoverThatCameToNothingExcusesNoLaterFailover() {
        beginToSwitchOver();
        world.patronis.candidate = null;
        world.requests = ActionAnnotations.NONE;
        world.converge();

        loseNode("a");
        world.converge();

        assertThat(successions()).isEqualTo(new PrimaryChanges(0, 1));
    }

    @Test
    void aShortageThatPassesWhileTheSpecIsRefusedLeavesNoHalt() {
        loseTheRoomForAReplacement();
        world.edit(spec -> spec.parameters.put("work_men", "on"));
        runUntil(() -> world.reached.contains(Reached.PUT_BACK));

        kubernetes.nodes.get("b").makeRoom();
        world.edit(spec -> spec.parameters.remove("work_men"));
        world.converge();

        assertThat(kubernetes.slot("db-2").pod.shape.settings()).containsEntry("shared_buffers", "512MB");
    }

    @Test
    void preferredFallsBackAfterAReplacementWasPutBack() {
        loseTheRoomForAReplacement();
        world.operator.die(90);
        world.edit(spec -> spec.policy = ClusterSpec.Policy.PREFERRED);

        world.converge();

        assertThat(world.reached).contains(Reached.PUT_BACK, Reached.FELL_BACK);
    }

    @Test
    void aReplacementWhoseNodeWasDeletedIsRebuiltAndTheRolloutGoesOn() {
        loseTheRoomForAReplacement();
        world.operator.die(90);
        loseNode("b");

        world.converge();

        assertThat(world.reached).contains(Reached.PUT_BACK, Reached.REBUILD);
    }

    @Test
    void aPausedReplicaTakesOverNeitherForADrainNorOnRequest() {
        pauseTheOnlyReplica();
        kubernetes.nodes.get("a").cordoned = true;
        world.requests = world.requests.withSwitchover("db-2");

        runFor(60);

        assertThat(world.patronis.leader.name).isEqualTo("db-1");
        assertThat(world.trace.toString()).contains("db-2 has paused its replay");
    }

    @Test
    void aPausedReplicaIsRestartedWhenItMustTakeOver() {
        pauseTheOnlyReplica();
        world.requests = world.requests.withRebuild("db-1");

        world.converge();

        assertThat(world.patronis.leader.name).isEqualTo("db-2");
    }

    @Test
    void allWakeIfAReplicaTookOverUnseenWhileTheyStopped() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        world.mode = RunMode.HIBERNATING;
        runUntil(() -> kubernetes.slots.values().stream().allMatch(slot -> slot.pod == null));
        kubernetes.slot("db-2").data().received = ++world.patronis.walEnd;

        world.mode = RunMode.RUNNING;
        world.converge();

        assertThat(world.patronis.leader.name).isEqualTo("db-2");
    }

    @Test
    void aLedgerThatIsLostBeforeInitdbDoesNotForbidIt() {
        world.edit(spec -> spec.image = Optional.of(Patronis.BROKEN_IMAGE));
        runUntil(() -> kubernetes.slot("db-1").placed());
        world.operator.ledger = Optional.empty();

        world.edit(spec -> spec.image = Optional.of("postgres:17.2"));
        world.converge();

        assertThat(world.patronis.initialized).isTrue();
    }

    @Test
    void aReplicaWhoseClaimIsBeingDeletedIsNeverPromoted() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        world.requests = world.requests.withRebuild("db-2");
        runUntil(() -> kubernetes.slot("db-2").claim.deleting);

        world.operator.die(90);
        kubernetes.deletePod(kubernetes.slot("db-1"));
        world.converge();

        assertThat(world.trace.toString()).doesNotContain("db-2 leads");
    }

    @Test
    void aRevertedAnnotationAsksForNothing() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        for (String value : List.of("db-2@a", "db-1@b", "db-2@a")) {
            world.requests = world.requests.withSwitchover(value);
            world.converge();
        }
        assertThat(world.patronis.leader.name).isEqualTo("db-1");
    }

    @Test
    void removingTheRestartAnnotationCallsOffARestartThatHasNotBegun() {
        world.edit(spec -> spec.instances = 1);
        world.converge();
        String pod = kubernetes.slot("db-1").pod.uid;
        kubernetes.nodes.get("a").cordoned = true;
        world.requests = world.requests.withRestart("now");
        runUntil(() -> world.operator.plan.progress() instanceof Progress.Blocked);
        world.requests = ActionAnnotations.NONE;
        kubernetes.nodes.get("a").cordoned = false;
        world.converge();
        assertThat(kubernetes.slot("db-1").pod.uid).isEqualTo(pod);
    }

    @Test
    void aRebuildTakesNoBareNumber() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        world.requests = world.requests.withRebuild("1");
        world.converge();
        assertThat(world.reached).doesNotContain(Reached.REBUILD);
        assertThat(world.trace.toString()).contains("as in db-1");
    }

    @Test
    void aFullVolumeIsNamedHaltsNoRolloutAndIsCuredByALargerSize() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        Slot replica = kubernetes.slot("db-2");
        replica.claim.used = replica.claim.capacity;
        runUntil(() -> saysWhyNotReady("db-2 on b is full. Raise spec.storage.size"));

        world.edit(spec -> spec.parameters.put("shared_buffers", "512MB"));
        runFor(120);
        assertThat(replica.pod.failure.fault()).isEqualTo(ServerState.Fault.VOLUME_FULL);
        assertThat(saysWhyNotReady("Raise spec.storage.size")).isTrue();

        world.edit(spec ->
                spec.storage = new ClusterSpec.Storage(spec.storage.size().times(2), ""));
        world.converge();
        assertThat(world.reached).doesNotContain(Reached.PUT_BACK);
    }

    @Test
    void podsThatAreOlderThanTheirAccountAreNamedAndLeftAloneForAnHour() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        kubernetes.accountCreated = world.trace.now;
        world.edit(spec -> spec.parameters.put("shared_buffers", "512MB"));
        runFor(600);
        assertThat(saysWhyNotReady("kubectl delete pod db-1-0 db-2-0")).isTrue();
        assertThat(world.reached).doesNotContain(Reached.POD_REPLACED);

        world.trace.now += 3000;
        world.converge();
    }

    @Test
    void aPrimaryThatDoesNotRenewItsLockIsNotReady() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        world.patronis.secondsSinceRenewal = 61;
        runUntil(() -> saysWhyNotReady("has not renewed its leader lock"));
        world.patronis.secondsSinceRenewal = 59;
        world.converge();
    }

    private boolean saysWhyNotReady(String words) {
        return world.operator.assessment().findings().stream()
                .anyMatch(finding -> finding.type().equals(StatusCondition.READY)
                        && finding.truth() == StatusCondition.Truth.False
                        && finding.message().contains(words));
    }

    private void runFor(int seconds) {
        long end = world.trace.now + seconds;
        runUntil(() -> world.trace.now > end);
    }

    private void pauseTheOnlyReplica() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        kubernetes.slot("db-2").pod.paused = true;
    }

    private void beginToScaleDownFrom(int instances) {
        world.edit(spec -> spec.instances = instances);
        world.converge();
        world.edit(spec -> spec.instances--);
        runUntil(() -> !world.operator.ledger.orElseThrow().changes().leaving().isEmpty());
    }

    private void loseTheRoomForAReplacement() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        world.edit(spec -> spec.parameters.put("shared_buffers", "512MB"));
        runUntil(() -> kubernetes.slot("db-2").pod.deleting);
        Node home = kubernetes.nodes.get("b");
        home.rivals.put(Node.PAGES, kubernetes.free(home, Node.PAGES, null));
    }

    private void beginToSwitchOver() {
        world.edit(spec -> spec.instances = 2);
        world.converge();
        world.requests = world.requests.withSwitchover("db-2");
        runUntil(() -> world.patronis.candidate != null);
    }

    private PrimaryChanges successions() {
        return world.operator.ledger.orElseThrow().changes().primaryChanges();
    }

    private void loseNode(String name) {
        kubernetes.deleteNode(name);
        world.patronis.noticeLosses();
    }

    private void runUntil(BooleanSupplier condition) {
        for (int ticks = 0; !condition.getAsBoolean(); ticks++) {
            assertThat(ticks).as("ticks of%n%s", world.trace).isLessThan(100);
            world.tick();
        }
    }
}
