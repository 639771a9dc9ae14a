package io.hugepg.core.simulation;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.Schedule;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.plan.Specs;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ImportSource;
import io.hugepg.core.spec.MajorUpgrade;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A history with an import or a major upgrade, struck by faults in any phase. It must end finished, or safely back. */
final class Moves {
    private static final String OLD = "postgres:17.1";

    private final World world;
    private final History faults;
    private final Chance chance;
    private final Set<String> phases = new HashSet<>();

    Moves(World world, History faults) {
        this.world = world;
        this.faults = faults;
        this.chance = world.chance;
    }

    void play() {
        boolean imports = chance.of(0.35);
        world.edit(spec -> {
            spec.instances = 1 + chance.below(3);
            spec.image = Optional.of(OLD);
            spec.pooler = Optional.of(PoolerSpec.USUAL).filter(any -> chance.of(0.3));
            spec.source = Optional.of(new ImportSource("old", List.of(), true)).filter(any -> imports);
            if (spec.instances == 1 && !imports) {
                spec.provisions = new AccessAndBackups(Access.of(Kubernetes.CLUSTER), null, null, backups(), null);
            }
        });
        if (imports) {
            moveIn();
        } else {
            moveUp();
        }
        world.trace.add("CALM");
        world.operator.mortality = 0;
        world.kubernetes.nodes.values().forEach(Node::makeRoom);
        if (!imports) {
            settleTheSpec();
        }
        world.converge();
    }

    private void moveIn() {
        underFaults(10 + chance.below(20), () -> false);
        if (chance.of(0.5)) {
            world.edit(spec -> spec.source = Optional.empty());
        } else {
            // A value that is there before the first reconcile asks for nothing.
            underFaults(
                    100, () -> world.operator.ledger.flatMap(Ledger::importing).isPresent());
            world.annotations.put(ActionAnnotations.CUTOVER, "now");
        }
        underFaults(20, () -> false);
    }

    private void moveUp() {
        world.converge();
        String image = chance.among(List.of(
                Patronis.NEXT_MAJOR,
                Patronis.NEXT_MAJOR,
                Patronis.NEXT_MAJOR,
                Patronis.NEXT_THAT_FAILS,
                Patronis.NEXT_THAT_NEVER_STARTS));
        world.edit(spec -> {
            spec.image = Optional.of(image);
            spec.upgrade = Optional.of(new MajorUpgrade(18, Duration.ofDays(1)));
        });
        world.operator.mortality = chance.among(List.of(0.0, 0.0, 0.1));
        underFaults(
                chance.of(0.2) ? chance.below(20) : 80,
                () -> in("KeepingRollback") || in("Failed") || in("RolledBack"));
        underFaults(3, () -> false);
        if (in("KeepingRollback") && chance.of(0.6)) {
            world.trace.add("ANNOTATE rollback");
            world.annotations.put(ActionAnnotations.ROLLBACK, "now");
            world.reached.add(Reached.ROLLBACK_ASKED);
            if (chance.of(0.3)) {
                underFaults(chance.below(10), () -> false);
                world.trace.add("ANNOTATE no rollback");
                world.annotations.clear();
            }
            underFaults(60, () -> in("RolledBack"));
            underFaults(12, () -> false);
        }
    }

    /** As a user would: back to the old image if the upgrade has gone back, and else no more need of a way back. */
    private void settleTheSpec() {
        if (!world.reached.contains(Reached.UPGRADED) && chance.of(0.3)) {
            world.edit(Moves::revert);
        }
        for (int ticks = 0; ticks < 400 && !world.settled(); ticks++) {
            world.tick();
            if (in("Failed") || in("RolledBack")) {
                world.edit(Moves::revert);
            } else if (in("KeepingRollback")
                    && (ticks > 30 || !world.annotations.containsKey(ActionAnnotations.ROLLBACK))) {
                world.edit(spec -> {
                    spec.image = Optional.of(Patronis.NEXT_MAJOR);
                    spec.upgrade = Optional.of(new MajorUpgrade(18, Duration.ZERO));
                });
            }
        }
    }

    private static void revert(Specs spec) {
        spec.image = Optional.of(OLD);
        spec.upgrade = Optional.empty();
    }

    void underFaults(int most, BooleanSupplier done) {
        for (int ticks = 0; ticks < most && !done.getAsBoolean(); ticks++) {
            world.tick();
            if (world.operation().isPresent()) {
                // Some phases last a tick or two, so each one's first is struck more often.
                switch (chance.below(
                        phases.add(world.operation().get().kind()
                                        + world.operation().get().phase())
                                ? 8
                                : 32)) {
                    case 0, 1 -> faults.loseLedger();
                    case 2, 3 -> world.operator.die(chance.below(12));
                    case 4 -> {
                        if (chance.of(0.5)) {
                            faults.fault();
                        }
                    }
                    default -> {}
                }
            }
        }
    }

    boolean in(String phase) {
        return world.operator.ledger.stream()
                .flatMap(ledger -> ledger.operations().states().stream())
                .anyMatch(state -> state.phase().equals(phase));
    }

    private static BackupPolicy backups() {
        String weekly = Schedule.read("", BackupPolicy.WEEKLY, none -> {});
        return new BackupPolicy(
                new Repository(null, "backups", "/ns/db", null, null, null),
                weekly,
                weekly,
                BackupPolicy.Retention.USUAL,
                2,
                true,
                null);
    }
}
