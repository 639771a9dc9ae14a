package io.hugepg.core.simulation;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.StandbyReport;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.StandbySource;
import java.util.Map;
import java.util.Optional;

/** A history in which a cluster starts as a standby or becomes one, and is then promoted, struck by faults in any phase. */
record StandbyHistory(World world, Moves moves) {
    private static final Optional<StandbySource> SOURCE = Optional.of(new StandbySource(null, "source", 2, null));

    void play() {
        Chance chance = world.chance;
        boolean fresh = chance.of(0.4);
        world.edit(spec -> {
            spec.instances = 1 + chance.below(3);
            spec.pooler = Optional.of(PoolerSpec.USUAL).filter(any -> chance.of(0.3));
            spec.standby = SOURCE.filter(any -> fresh);
        });
        if (chance.of(0.5)) {
            world.annotations.put(ActionAnnotations.PROMOTE, "left from an earlier time");
        }
        if (!fresh) {
            world.converge();
            world.edit(spec -> spec.standby = SOURCE);
        }
        moves.underFaults(chance.of(0.2) && !fresh ? chance.below(10) : 80, () -> moves.in("Following"));
        world.source.promoted = moves.in("Following") && chance.of(0.7);
        if (chance.of(0.3)) {
            world.source.needs = Map.of("max_connections", 300);
        }
        moves.underFaults(chance.below(20), () -> false);
        world.edit(spec -> spec.standby = Optional.empty());
        moves.underFaults(10, () -> false);
        mislead(fresh);
        endTheSource();
        moves.underFaults(20, () -> false);
        world.trace.add("CALM");
        world.kubernetes.nodes.values().forEach(Node::makeRoom);
        world.converge();
    }

    /** What must promote nothing. */
    private void mislead(boolean fresh) {
        SimulatedSource source = world.source;
        String heir = source.heir;
        source.returns = true;
        if (world.chance.of(0.3)) {
            source.state = world.chance.of(0.5) ? StandbyReport.Source.Stopped : StandbyReport.Source.Unwitnessed;
            world.trace.add("the source hibernates: " + source.state);
        } else if (world.chance.of(0.5)) {
            world.trace.add("the source hands over to another");
            source.state = StandbyReport.Source.HandedOver;
            source.heir = world.chance.of(0.5) ? "another" : heir + "_another";
            source.claims = world.chance.of(0.5) ? 0 : 2;
        } else if (!fresh && !source.promoted) {
            world.trace.add("the source shows the mark of an earlier move");
            source.state = StandbyReport.Source.HandedOver;
        }
        moves.underFaults(10, () -> false);
        if (world.operator
                        .ledger
                        .flatMap(Ledger::standby)
                        .filter(order -> !order.state().detail("objection").isEmpty())
                        .isPresent()
                && world.kubernetes.slots.values().stream()
                        .anyMatch(slot -> slot.claim != null
                                && slot.claim.mirror != null
                                && slot.claim
                                        .mirror
                                        .operations()
                                        .detail("objection")
                                        .isPresent())) {
            world.trace.add("the source falls silent for a while");
            source.state = StandbyReport.Source.Silent;
            moves.underFaults(5, () -> false);
        }
        source.heir = heir;
        source.claims = 0;
    }

    private void endTheSource() {
        SimulatedSource source = world.source;
        if (world.chance.of(0.5) || !moves.in("Promoting")) {
            world.trace.add("the source hands over");
            // Only a primary hands over, so it has a timeline of its own.
            source.promoted = true;
            source.state = StandbyReport.Source.HandedOver;
            source.returns = false;
            if (world.chance.of(0.5)) {
                source.heir += "_another";
                source.claims = 1;
            }
        } else {
            world.trace.add("ANNOTATE promote");
            world.annotations.put(ActionAnnotations.PROMOTE, "now");
            source.overridden = true;
        }
    }
}
