package io.hugepg.core.drill;

import io.hugepg.core.status.StatusCondition;
import java.util.Optional;

/**
 * The outcome of planning a cluster's drills in one reconcile.
 *
 * @param condition empty for a cluster that has never asked for a drill
 * @param running the Job, while it has yet to end
 */
public record DrillPlan(
        Action action, DrillHistory history, Optional<StatusCondition> condition, Optional<DrillJob> running) {
    /** What to do about the Job. */
    public enum Action {
        NOTHING,
        START,
        /** Starts one, unless another cluster's has just started. */
        START_IN_TURN,
        REMOVE
    }

    public boolean busy() {
        return running.isPresent() || action == Action.START || action == Action.REMOVE;
    }
}
