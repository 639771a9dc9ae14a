package io.hugepg.core.plan.goal;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ClusterSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which sizes must be known before a spec can be acted on. */
public final class SizingRequests {
    private SizingRequests() {}

    /** The spec's image, else the one that the cluster has, else the chart's. Only an upgrade brings in a newer major version. */
    public static String image(ClusterSpec spec, Optional<Ledger> ledger) {
        boolean held = ledger.filter(known -> known.upgradeDue(spec).isPresent()
                        || known.operations().detail(OperationState.HOLDS_IMAGE).isPresent())
                .isPresent();
        return spec.image()
                .filter(any -> !held)
                .or(() -> ledger.map(known -> known.pins().image()))
                .or(spec::image)
                .orElse(spec.defaultImage());
    }

    /** The request for the other major version, while an upgrade or a rollback is about to move to it. */
    public static Optional<SizingRequest> ofOtherVersion(ClusterSpec spec, Optional<Ledger> ledger) {
        return ledger.flatMap(known -> known.operations().detail(OperationState.SIZED_IMAGE))
                .map(image -> new SizingRequest(image, of(spec, ledger).get(0).settings()));
    }

    /** Every request that a Job may be answering. */
    public static List<SizingRequest> all(ClusterSpec spec, Optional<Ledger> ledger) {
        return Stream.concat(of(spec, ledger).stream(), ofOtherVersion(spec, ledger).stream())
                .toList();
    }

    /** A request for the spec, and a second one if an instance may still start with a larger capacity. */
    public static List<SizingRequest> of(ClusterSpec spec, Optional<Ledger> ledger) {
        Settings own = ledger.map(Ledger::pins)
                .map(pins -> pins.tuned() ? spec.tunedSettings(pins.extensions()) : spec.settings())
                .orElseGet(spec::tunedSettings);
        Settings settings = ledger.flatMap(Ledger::standby)
                .map(order -> own.withCapacity(own.clusterWide().capacity().max(order.floor())))
                .orElse(own);
        Capacity wanted = settings.clusterWide().capacity();
        Capacity possible = ledger.map(Ledger::config)
                .map(config -> config.ceiling().max(wanted))
                .orElse(wanted);
        SizingRequest asItIs = new SizingRequest(image(spec, ledger), settings);
        return possible.equals(wanted)
                ? List.of(asItIs)
                : List.of(asItIs, new SizingRequest(asItIs.image(), settings.withCapacity(possible)));
    }
}
