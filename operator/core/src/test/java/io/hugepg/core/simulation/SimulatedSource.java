package io.hugepg.core.simulation;

import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.observed.StandbyReport;
import io.hugepg.core.text.Digest;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A standby's source, and what {@code standby.py} says of it. */
final class SimulatedSource {
    StandbyReport.Source state = StandbyReport.Source.Writes;
    /** Whether it, or a cluster that it has handed over to, will take writes again. */
    boolean returns;

    String heir = Digest.of("uid");

    int claims;
    boolean overridden;
    /** Whether a former primary has followed it onto a timeline of its own. */
    boolean promoted;

    Map<String, Integer> needs = Map.of();
    /** What the pods have last been told. */
    StandbyOrder order;

    private final World world;

    SimulatedSource(World world) {
        this.world = world;
    }

    Optional<StandbyReport> report(Slot slot) {
        return Optional.ofNullable(order)
                .filter(any -> slot.runs() && world.patronis.leads(slot))
                .map(told -> new StandbyReport(
                        told.step(),
                        "",
                        needs,
                        promoted ? 2 : 1,
                        1,
                        true,
                        0L,
                        0L,
                        state,
                        "source",
                        List.of(),
                        heir,
                        claims,
                        world.chance.due(),
                        world.chance.due()));
    }

    boolean mayBeSucceeded() {
        return overridden || (state != StandbyReport.Source.Writes && !returns);
    }
}
