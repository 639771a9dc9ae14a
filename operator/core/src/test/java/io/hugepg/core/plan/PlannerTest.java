package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ReferencedObjects;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.placement.Site;
import io.hugepg.core.placement.SiteBuilder;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Single passes over a cluster whose pods the test places by hand. */
class PlannerTest extends PlacedByHand {

    @Test
    void nothingIsRenderedUntilPostgresHasSizedTheSpec() {
        assertThat(pass().steps())
                .hasExactlyElementsOfTypes(Step.Store.class, Step.RunJob.class, Step.SetOwnership.class);
    }

    @Test
    void settingsAndRequestAreInOneShape() {
        PodShape shape = sized().ledger().member("db-1").shape();
        assertThat(shape.settings())
                .containsEntry("huge_pages", "on")
                .containsEntry("huge_page_size", "2048kB")
                .containsKey("shared_buffers");
        assertThat(shape.footprint().requests().get("hugepages-2Mi"))
                .isGreaterThan(shape.segment().value());
    }

    @Test
    void preferredFallsBackOnlyForTheInstancesThatDoNotFit() {
        spec.instances = 2;
        spec.policy = ClusterSpec.Policy.PREFERRED;
        Ledger decided = sized().ledger();
        assertThat(decided.member("db-1").shape().pages()).isNotNull();
        assertThat(decided.member("db-2").shape().pages()).isNull();
        assertThat(decided.member("db-2").shape().settings()).containsEntry("huge_pages", "off");
    }

    @Test
    void aClusterThatDoesNotFitStillGetsItsPodsForAnAutoscalerToSee() {
        spec.instances = 2;
        Plan plan = sized();
        assertThat(plan.ledger().members()).containsOnlyKeys("db-1", "db-2");
        assertThat(plan.goal().orElseThrow().fit()).isInstanceOf(Fit.Short.class);
    }

    @Test
    void autoReconsidersUntilAPodIsBoundAndNeverAfter() {
        Site onlyGibi = SiteBuilder.site("ns").node("a").pages(PageSize.GI_1, 2).build();
        Site original = site;
        sized();
        site = onlyGibi;
        assertThat(pass().ledger().member("db-1").shape().pages().size()).isEqualTo(PageSize.GI_1);
        run();
        site = original;
        assertThat(pass().goal().orElseThrow().shape().pages().size()).isEqualTo(PageSize.GI_1);
    }

    @Test
    void pagesLeftOutOfTheMemoryLimitWaitForANodeKnownNotToChargeThem() {
        spec.addToMemoryLimit = false;
        assertThat(sized().goal().orElseThrow().fit()).as("not inspected").isInstanceOf(Fit.Short.class);
        site = charging(true);
        assertThat(pass().goal().orElseThrow().fit()).isInstanceOf(Fit.Short.class);
        site = charging(false);
        assertThat(pass().goal().orElseThrow().fit()).isInstanceOf(Fit.Fits.class);
    }

    @Test
    void anInstanceWhoseNodeBeginsToChargeItsPagesIsReportedAndKept() {
        spec.addToMemoryLimit = false;
        site = charging(false);
        sized();
        assertThat(run().goal().orElseThrow().misplaced()).isEmpty();

        site = charging(true);
        Plan plan = pass();

        assertThat(plan.goal().orElseThrow().misplaced().orElseThrow())
                .contains("db-1 is on a", "charging huge pages", "addToMemoryLimit");
        assertThat(plan.steps())
                .hasExactlyElementsOfTypes(
                        Step.Render.class, Step.RenderServices.class, Step.RenderPooler.class, Step.SetOwnership.class);
    }

    @Test
    void aPodThatCannotMapItsPagesIsReplacedOnlyIfItsNodeIsOverdrawn() {
        PodShape shape = sized().ledger().member("db-1").shape();
        run();
        Site roomy = holding(shape, 200);
        Site overdrawn = holding(shape, 64);

        site = overdrawn;
        assertThat(pass().steps()).as("while it runs").noneMatch(Step.ReplacePod.class::isInstance);

        failWith(ServerState.Fault.OTHER);
        assertThat(pass().steps()).as("for another fault").noneMatch(Step.ReplacePod.class::isInstance);

        failWith(ServerState.Fault.PAGES_UNAVAILABLE);
        site = roomy;
        assertThat(pass().steps()).as("where it would return").noneMatch(Step.ReplacePod.class::isInstance);

        site = overdrawn;
        assertThat(pass().steps()).filteredOn(Step.ReplacePod.class::isInstance).hasSize(1);
    }

    @Test
    void aSettledClusterNeedsOnlyTheRoutineSteps() {
        sized();
        run();
        assertThat(pass().steps())
                .hasExactlyElementsOfTypes(
                        Step.Render.class, Step.RenderServices.class, Step.RenderPooler.class, Step.SetOwnership.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"work_men", "huge_pages"})
    void aBadSpecLeavesARunningInstanceAsItIs(String parameter) {
        sized();
        Ledger before = run().ledger();
        spec.parameters.put(parameter, "on");
        spec.parameters.put("shared_buffers", "300MB");
        Plan plan = sized();
        assertThat(plan.progress())
                .isInstanceOfSatisfying(
                        Progress.Stalled.class,
                        stalled -> assertThat(stalled.message()).contains(parameter));
        assertThat(plan.ledger().members()).isEqualTo(before.members());
        assertThat(plan.ledger().config()).isEqualTo(before.config());
    }

    @Test
    void theChartsImageIsPinnedAtCreation() {
        sized();
        run();
        spec.defaultImage = "postgres:17.9";
        assertThat(sized().goal().orElseThrow().shape().image()).isEqualTo("postgres:17.1");
    }

    @Test
    void initdbIsForbiddenOnceThereIsADatabase() {
        assertThat(sized().ledger().identity().mayInitialize()).isTrue();
        assertThat(run().ledger().identity().mayInitialize()).isFalse();
    }

    @Test
    void aNewResourceWithNoVolumesForgetsItsPredecessor() {
        sized();
        run();
        instances.clear();
        uid = "second";
        Plan plan = pass();
        assertThat(plan.steps()).first().isInstanceOf(Step.ForgetPatroni.class);
        assertThat(plan.ledger().identity().mayInitialize()).isTrue();
    }

    @Test
    void lostVolumesAreNotReplacedByAnEmptyDatabase() {
        sized();
        run();
        instances.clear();
        Plan plan = pass();
        assertThat(plan.steps()).contains(new Step.Render(plan.ledger(), false));
        assertThat(plan.ledger().identity().mayInitialize()).isFalse();
    }

    @Test
    void anotherMajorVersionAndASmallerVolumeAreRefused() {
        sized();
        Ledger before = run().ledger();
        spec.image = Optional.of("postgres:18.1");
        spec.storage = new ClusterSpec.Storage(Bytes.gibi(1), "");
        Plan plan = sized();
        assertThat(plan.progress())
                .isInstanceOfSatisfying(
                        Progress.Stalled.class,
                        stalled -> assertThat(stalled.message()).contains("spec.image", "spec.storage.size"));
        assertThat(plan.ledger().pins()).isEqualTo(before.pins());
    }

    @Test
    void aSuspendedClusterOnlyKeepsItsDeletionPolicy() {
        suspended = true;
        assertThat(pass().steps()).hasExactlyElementsOfTypes(Step.SetOwnership.class);
    }

    @Test
    void oneInstanceRestoresAndTheOthersFollowOnceThereIsData() {
        spec.instances = 2;
        restoreFrom("/source");
        Ledger first = sized().ledger();
        assertThat(first.members()).containsOnlyKeys("db-1");
        assertThat(first.restoring()).isPresent();

        Ledger restored = run().ledger();

        assertThat(restored.members()).containsOnlyKeys("db-1", "db-2");
        assertThat(restored.restoring()).isEmpty();
    }

    @Test
    void aRestoreWithNoBackupOfItsOwnHasProcessesForItsCpus() {
        spec.millicores = 24_000;
        restoreFrom("/source");

        assertThat(sized().ledger().restoreProcesses()).isEqualTo(6);
    }

    @Test
    void theRestoreThatMadeTheDataMayComeAndGoButNoOtherIsTaken() {
        restoreFrom("/source");
        sized();
        run();
        spec.provisions = AccessAndBackups.none("db");
        pass();
        restoreFrom("/source");
        assertThat(pass().progress()).isNotInstanceOf(Progress.Stalled.class);

        restoreFrom("/other");
        assertThat(pass().progress().toString()).contains("Stalled", "never overwrites");
    }

    @Test
    void aMissingSecretHoldsTheSpecBackWithoutStallingIt() {
        sized();
        Ledger before = run().ledger();
        references = new ReferencedObjects(
                true,
                Optional.empty(),
                List.of(new Problem("spec.tls.secretName", "It is missing.")),
                false,
                Map.of(),
                Map.of(),
                Set.of(),
                List.of(),
                Map.of());
        spec.provisions = new AccessAndBackups(Access.of("db"), "server", null, null, null);

        Plan plan = pass();

        assertThat(plan.progress()).isInstanceOf(Progress.Blocked.class);
        assertThat(plan.ledger().acceptedSpec()).isEqualTo(before.acceptedSpec());
    }

    @Test
    void onlyAReplicaWhoseTimelineIsATwinOfThePrimarysIsRebuilt() {
        spec.instances = 2;
        sized();
        timelines.put("db-1", new ServerState.Timeline(3, "ours"));
        start("db-2", REPLICA);
        assertThat(run().ledger().operations().current()).isEmpty();
        for (ServerState.Timeline sound :
                List.of(new ServerState.Timeline(3, "ours"), new ServerState.Timeline(2, "earlier"))) {
            timelines.put("db-2", sound);
            start("db-2", REPLICA);
            assertThat(pass().ledger().operations().current()).isEmpty();
        }

        timelines.put("db-2", new ServerState.Timeline(3, "its own"));
        start(
                "db-2",
                new ServerState.Primary(
                        Set.of(), Set.of(), true, new ServerState.Wal("2", 0, 0, Map.of()), Map.of(), false));
        assertThat(pass().ledger().operations().current()).isEmpty();
        start("db-2", REPLICA);
        Plan plan = pass();

        assertThat(plan.steps()).contains(new Step.DropClaim("db-2")).doesNotContain(new Step.DropClaim("db-1"));
    }

    private void restoreFrom(String path) {
        spec.provisions = new AccessAndBackups(
                Access.of("db"),
                null,
                null,
                null,
                new RestoreSource(new Repository(null, "claim", path, null, null, null), null, null, null, false));
    }

    private static Site holding(PodShape shape, long pool) {
        return SiteBuilder.site("ns")
                .node("a")
                .pages(PageSize.MI_2, pool)
                .pod("db-1-0", Map.of(), shape.footprint())
                .build();
    }

    private void failWith(ServerState.Fault fault) {
        replace("db-1", new ServerState.Failing(fault, "as the log says"), PodReport.NOTHING);
    }

    private static Site charging(boolean charges) {
        return SiteBuilder.site("ns")
                .node("a")
                .label(NodeLabels.PAGES_IN_MEMORY_LIMIT, Boolean.toString(charges))
                .pages(PageSize.MI_2, 200)
                .build();
    }
}
