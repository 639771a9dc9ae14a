package io.hugepg.core.plan.goal;

import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.spec.ClusterSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A spec that Postgres has accepted and sized.
 *
 * @param last makes the final shapes
 * @param interim makes shapes for the larger capacity while that is being lowered; otherwise the same as {@code last}
 * @param roster the members, and the instances still to be added
 */
public record RolloutTarget(ShapeFactory last, ShapeFactory interim, PageSize size, List<String> roster)
        implements TargetResolution {
    public ClusterSpec spec() {
        return last.spec();
    }

    public ClusterWide clusterWide() {
        return last.request().settings().clusterWide();
    }

    public boolean satisfies(ShapeFactory design, PodShape shape) {
        return design.acceptable(size).anyMatch(shape::runsAs);
    }

    public boolean asksFor(PodShape shape) {
        return Stream.of(last, interim)
                .flatMap(design -> design.acceptable(size))
                .anyMatch(shape::equals);
    }

    /** Makes the shapes of the major version that an upgrade or a rollback is about to move to. */
    public Optional<ShapeFactory> otherVersion(PlanBuilder draft) {
        return SizingRequests.ofOtherVersion(spec(), Optional.of(draft.ledger()))
                .flatMap(question -> TargetResolution.design(draft, spec(), question));
    }
}
