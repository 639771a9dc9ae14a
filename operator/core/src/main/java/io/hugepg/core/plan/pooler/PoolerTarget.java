package io.hugepg.core.plan.pooler;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PoolerShape;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.HelperResources;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.spec.RunMode;
import java.util.Optional;

/** The pods that the pooler's Deployment is to run. */
public record PoolerTarget(int replicas, PoolerShape shape) {
    /** Empty if the ledger has no pooler. */
    public static Optional<PoolerTarget> of(Snapshot seen, Ledger ledger, String defaultImage, ExtraMetadata metadata) {
        // With no primary to wait for, its clients are better refused, so that they try the other region.
        boolean standby = Optional.ofNullable(ledger.config())
                .map(PatroniConfig::following)
                .isPresent();
        return ledger.pooler()
                .flatMap(spec -> ledger.members().values().stream()
                        .findFirst()
                        .map(InstanceRecord::shape)
                        .map(instance -> {
                            PoolerShape wanted = new PoolerShape(
                                    PoolerShape.Revision.of(spec),
                                    defaultImage,
                                    spec.resources().equals(Footprint.NONE)
                                            ? HelperResources.fit(
                                                    spec.footprint(),
                                                    seen.site().limits())
                                            : spec.footprint(),
                                    instance.scheduling(),
                                    instance.extrasOrNone().runAs(),
                                    metadata);
                            return new PoolerTarget(
                                    seen.mode() == RunMode.HIBERNATING || standby ? 0 : spec.instances(),
                                    worthKeeping(seen.pooler())
                                            .filter(shape -> shape.revision().equals(wanted.revision()))
                                            .orElse(wanted));
                        }));
    }

    /**
     * The shape of pods that may have clients. One that the API server refuses is not kept, as it may only lack a label
     * that has since been added.
     */
    private static Optional<PoolerShape> worthKeeping(PoolerView pooler) {
        boolean running = pooler.pods().stream()
                .anyMatch(pod -> !pod.deleting()
                        && pod.address().isPresent()
                        && pod.failure().isEmpty());
        return pooler.deployment()
                .filter(deployment -> running && deployment.refusal().isEmpty())
                .map(PoolerView.Deployment::shape);
    }
}
