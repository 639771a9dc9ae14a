package io.hugepg.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.FakePostgres;
import io.hugepg.core.plan.Planner;
import io.hugepg.core.plan.SpecPreview;
import io.hugepg.core.plan.Specs;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.spec.MajorUpgrade;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.status.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a user is told of a change of major version. */
class VersionScenarioTest {
    private final World world = new World(0, Planner::plan);

    @BeforeEach
    void start() {
        world.edit(spec -> {
            spec.instances = 2;
            spec.image = Optional.of("postgres:17.1");
        });
        world.converge();
    }

    @Test
    void thePreviewSaysWhatWillHappenAndWhetherTheNewPagesFit() {
        world.edit(VersionScenarioTest::upgrade);

        SpecPreview preview = preview();
        assertThat(preview.refusals()).isEmpty();
        assertThat(preview.shape().image()).isEqualTo(Patronis.NEXT_MAJOR);
        assertThat(preview.fit()).isInstanceOf(Fit.Fits.class);
        assertThat(String.join(" ", preview.changes())).contains("from PostgreSQL 17 to 18", "way back for 24h");

        world.edit(spec -> spec.parameters.put("shared_buffers", "20GB"));
        assertThat(preview().fit()).isInstanceOf(Fit.Short.class);
    }

    @Test
    void anUpgradeThatCannotKeepItsPromisesIsRefusedAndStopsNothing() {
        Map<Consumer<Specs>, String> refusals = Map.of(
                spec -> spec.durability = Durability.STRICT_SYNCHRONOUS, "Use Synchronous meanwhile",
                spec -> spec.instances = 1, "needs a way back",
                spec -> spec.image = Optional.empty(), "needs the image of the new version",
                spec -> spec.upgrade = Optional.empty(), "set spec.upgrade.toMajor to 18",
                spec -> {
                            spec.image = Optional.of("postgres:17.1");
                            spec.upgrade = Optional.of(new MajorUpgrade(16, Duration.ZERO));
                        },
                        "There is no downgrade");
        String pod = world.kubernetes.slot("db-1").pod.uid;

        refusals.forEach((mistake, words) -> {
            world.edit(spec -> {
                spec.instances = 2;
                spec.durability = Durability.SYNCHRONOUS;
                upgrade(spec);
                mistake.accept(spec);
            });
            IntStream.range(0, 20).forEach(tick -> world.tick());
            assertThat(world.operator.plan.progress())
                    .isInstanceOfSatisfying(
                            Progress.Stalled.class,
                            stalled -> assertThat(stalled.message()).contains(words));
        });

        assertThat(world.kubernetes.slot("db-1").pod.uid).isEqualTo(pod);
    }

    @Test
    void aRevertToAnEarlierRollbackValueDropsNothing() {
        world.annotations.put(ActionAnnotations.ROLLBACK, "of an earlier upgrade");
        world.converge();
        world.annotations.clear();
        world.edit(VersionScenarioTest::upgrade);
        assertThat(phasesOver(200)).last().isEqualTo("KeepingRollback");

        world.annotations.put(ActionAnnotations.ROLLBACK, "of an earlier upgrade");
        assertThat(phasesOver(20)).containsOnly("KeepingRollback");

        world.annotations.put(ActionAnnotations.ROLLBACK, "new");
        world.reached.add(Reached.ROLLBACK_ASKED);
        assertThat(phasesOver(200)).contains("RolledBack");
    }

    private List<String> phasesOver(int ticks) {
        List<String> phases = new ArrayList<>();
        for (int tick = 0; tick < ticks; tick++) {
            world.tick();
            world.operator
                    .ledger
                    .flatMap(ledger -> ledger.operations().current())
                    .ifPresent(state -> phases.add(state.phase()));
        }
        return phases;
    }

    private SpecPreview preview() {
        ClusterSpec spec = ((ParsedSpec.Valid) world.intent).spec();
        Snapshot seen = new SimulatedObserver(world).snapshot(world.operator.ledger, Map.of(), Set.of());
        return SpecPreview.of(
                seen,
                spec,
                ((SizingOutcome.Sized) FakePostgres.size(SpecPreview.question(spec, seen.ledger()))).sizing());
    }

    private static void upgrade(Specs spec) {
        spec.image = Optional.of(Patronis.NEXT_MAJOR);
        spec.upgrade = Optional.of(MajorUpgrade.read(18, null, none -> {}));
    }
}
