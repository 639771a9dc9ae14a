package io.hugepg.core.plan.step;

/** What the planner does unasked in every reconcile, unless an operation suspends it. */
public enum StandingRule {
    /** Starts the instances that are stopped. */
    WAKING,
    /** Gives an instance its earlier pod back when a new one does not come up. */
    PUTTING_BACK,
    REBUILDING,
    SWITCHING_OVER
}
