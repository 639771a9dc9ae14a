package io.hugepg.core.node;

import io.hugepg.core.label.NodeLabels;

/**
 * Something on a node that an administrator should mend.
 *
 * @param message the fact, the cause and the fix
 */
public record Warning(Reason reason, String message) {
    /** The gravest first. Spelt as in status. */
    public enum Reason {
        PagesGone("restore the pool, or restart the kubelet"),
        PagesHeld("stop the host process that holds the pages"),
        PagesNotAdvertised("restart the kubelet"),
        PageDrift("reserve pages as on the pool's other nodes"),
        KernelDrift("bring the pool to one kernel"),
        BadStatedPreemption("correct " + NodeLabels.STATED_PREEMPTION),
        ProbeFailed("let the probe pod run; see -o wide");

        private final String action;

        Reason(String action) {
            this.action = action;
        }

        /** The fix, short enough for a table. */
        public String action() {
            return action;
        }
    }
}
