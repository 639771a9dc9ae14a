package io.hugepg.core.plan;

import io.hugepg.core.cluster.Shape;
import io.hugepg.core.cluster.Spec;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.settings.ClusterWide;
import java.util.List;

/**
 * A spec that Postgres has accepted and sized.
 *
 * @param last the pods as they are to end up
 * @param interim the same, sized for a capacity that is still being lowered; else equal to {@code last}
 * @param roster the members, and the instances still to be added
 */
record Target(Design last, Design interim, PageSize size, List<String> roster) implements Resolution {
    Spec spec() {
        return last.spec();
    }

    ClusterWide clusterWide() {
        return spec().settings().clusterWide();
    }

    boolean satisfies(Design design, Shape shape) {
        return design.allowed(size).stream().anyMatch(shape::runsAs);
    }

    boolean asksFor(Shape shape) {
        return last.allowed(size).contains(shape) || interim.allowed(size).contains(shape);
    }
}
