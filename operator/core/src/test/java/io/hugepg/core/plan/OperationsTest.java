package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.goal.TargetResolution;
import io.hugepg.core.plan.hibernation.Hibernation;
import io.hugepg.core.plan.operation.Operations;
import io.hugepg.core.plan.rollout.FailedPods;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Reason;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the simulation cannot show of operations: their reports, their rules, and states from other versions. */
class OperationsTest extends PlacedByHand {
    @Test
    void aRebuildReportsItsCopyAndTheTimeLeft() {
        runTwo();
        requests = requests.withRebuild("db-2");
        pass();
        assertThat(reported())
                .isEqualTo(new Operations.Report("Rebuild", "DeletingVolume", "Deleting the volume of db-2."));

        instances.remove("db-2");
        pass();
        now = now.plusSeconds(600);
        start(
                "db-1",
                new ServerState.Primary(
                        Set.of(), Set.of(), true, new ServerState.Wal("1", 0, 0, Map.of()), Map.of("db-2", 25), false));
        pass();

        assertThat(reported())
                .isEqualTo(new Operations.Report(
                        "Rebuild", "Copying", "db-2 has copied 25% of the primary's data, with about 30 min left."));
    }

    @Test
    void aPhaseThatLastsIsStoredOnce() {
        runTwo();
        requests = requests.withSwitchover("db-2");
        pass();
        now = now.plusSeconds(5);

        assertThat(pass().steps()).contains(new Step.Warm("db-1", "db-2")).noneMatch(Step.Store.class::isInstance);
        assertThat(reported().phase()).isEqualTo("Warming");

        requests = ActionAnnotations.NONE;
        assertThat(pass().ledger().operations().current()).isEmpty();
    }

    @Test
    void anOperationOfANewerOperatorStopsEveryChange() {
        runTwo();
        ledger = ledger.map(known -> known.withOperations(
                known.operations().with(new OperationState("Teleport", "Beaming", "db-1", Map.of(), 0))));

        assertThat(pass().steps()).isEmpty();
        assertThat(condition("Ready").reason()).isEqualTo(Reason.LedgerTooNew);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void wakingCanBeSuspended(boolean suspends) {
        runTwo();
        ledger = ledger.map(
                known -> known.withMember("db-2", known.member("db-2").withStopped(true)));
        PlanBuilder draft = suspending(suspends, StandingRule.WAKING);

        Hibernation.wake(draft, TargetResolution.of(draft));

        assertThat(draft.member("db-2").stopped()).isEqualTo(suspends);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void puttingBackCanBeSuspended(boolean suspends) {
        runTwo();
        spec.millicores *= 2;
        pass();
        instances.put("db-2", new Instance("db-2", instances.get("db-2").claim(), Optional.empty(), Optional.empty()));
        pass();
        now = now.plusSeconds(60);
        PlanBuilder draft = suspending(suspends, StandingRule.PUTTING_BACK);

        FailedPods.putBackFailedTrials(draft);

        assertThat(draft.member("db-2").onTrial()).isEqualTo(suspends);
    }

    @ParameterizedTest
    @CsvSource({"REBUILDING, false", "REBUILDING, true", "SWITCHING_OVER, false", "SWITCHING_OVER, true"})
    void anOperationDoesNotBeginWhileItsRuleIsSuspended(StandingRule rule, boolean suspends) {
        runTwo();
        requests = rule == StandingRule.REBUILDING ? requests.withRebuild("db-2") : requests.withSwitchover("db-2");
        PlanBuilder draft = suspending(suspends, rule);

        Operations.next(draft, TargetResolution.of(draft).target());

        assertThat(draft.ledger().operations().current().isEmpty()).isEqualTo(suspends);
    }

    @Test
    void aLeaderInRecoveryIsNoPrimary() {
        runTwo();
        start("db-1", REPLICA);

        assertThat(snapshot().leader()).contains("db-1");
        assertThat(snapshot().primary()).isEmpty();
    }

    @Test
    void aRestoreKeepsTheTokenThatAnotherVersionGaveItsPod() {
        spec.provisions = new AccessAndBackups(
                Access.of("db"),
                null,
                null,
                null,
                new RestoreSource(
                        new Repository(null, "backups", "/source", null, null, null), null, null, null, false));
        PodShape made = sized().ledger().member("db-1").shape();
        PodShape older = new PodShape(
                made.image(),
                made.pullSecrets(),
                made.settings(),
                made.sizedFor(),
                made.sharedBuffers(),
                made.segment(),
                made.pages(),
                made.footprint(),
                made.devShm(),
                made.nodeRules(),
                made.scheduling(),
                made.restartToken(),
                new PodShape.Attached(null, false, "older"),
                null);
        ledger = ledger.map(known -> known.withMember("db-1", InstanceRecord.of(older)));
        start("db-1", REPLICA);
        replace(
                "db-1",
                new ServerState.Starting("its restore is copying", ServerState.Stage.RESTORING),
                PodReport.NOTHING);

        assertThat(pass().ledger().member("db-1").shape()).isEqualTo(older);
        assertThat(reported())
                .isEqualTo(new Operations.Report("Restore", "Restoring", "db-1: its restore is copying."));
    }

    private PlanBuilder suspending(boolean suspends, StandingRule rule) {
        PlanBuilder draft = new PlanBuilder(snapshot());
        draft.suspend(suspends ? Set.of(rule) : Set.of());
        return draft;
    }

    private Operations.Report reported() {
        return Operations.report(snapshot(), ledger.orElseThrow()).orElseThrow();
    }
}
