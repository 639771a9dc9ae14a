package io.hugepg.core.plan.goal;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ClusterSpec;
import java.util.List;
import java.util.Optional;

/** Which sizes must be known before a spec can be acted on. */
public final class SizingRequests {
    private SizingRequests() {}

    /** The spec's image, else the one that the cluster has, else the chart's. */
    public static String image(ClusterSpec spec, Optional<Ledger> ledger) {
        return spec.image().or(() -> ledger.map(known -> known.pins().image())).orElse(spec.defaultImage());
    }

    /** A request for the spec, and a second one if an instance may still start with a larger capacity. */
    public static List<SizingRequest> of(ClusterSpec spec, Optional<Ledger> ledger) {
        Settings settings = ledger.map(Ledger::pins)
                .map(pins -> pins.tuned() ? spec.tunedSettings(pins.extensions()) : spec.settings())
                .orElseGet(spec::tunedSettings);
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
