package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.method.Choice;
import io.hugepg.core.placement.NodeView;
import java.util.List;

/** How far one pool has got. It is stored, so that an operator restart loses nothing. */
public sealed interface Stage {
    /** Its turn has not come. */
    record Waiting() implements Stage {}

    /**
     * A node and a method are chosen.
     *
     * @param node as it was then, without its pods
     * @param jobSeen whether the Job has existed, which tells a deleted one from one not yet made
     */
    record Started(NodeView node, Choice.Feasible choice, boolean jobSeen) implements Stage {}

    /** It has its result, or one for each of the user's scripts. */
    record Finished(List<PoolResult> results) implements Stage {

        public Finished(PoolResult result) {
            this(List.of(result));
        }
    }
}
