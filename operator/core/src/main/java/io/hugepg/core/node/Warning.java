package io.hugepg.core.node;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.status.Reason;

/**
 * Something on a node that an administrator should mend.
 *
 * @param message the fact, the cause and the fix
 */
public record Warning(Kind kind, String message) {
    /** The gravest first. */
    public enum Kind {
        PAGES_GONE(Reason.PagesGone, "restore the pool, or restart the kubelet"),
        PAGES_HELD(Reason.PagesHeld, "stop the host process that holds the pages"),
        PAGES_NOT_ADVERTISED(Reason.PagesNotAdvertised, "restart the kubelet"),
        PAGE_DRIFT(Reason.PageDrift, "reserve pages as on the pool's other nodes"),
        KERNEL_DRIFT(Reason.KernelDrift, "bring the pool to one kernel"),
        BAD_STATED_PREEMPTION(Reason.BadStatedPreemption, "correct " + NodeLabels.STATED_PREEMPTION),
        PROBE_FAILED(Reason.ProbeFailed, "let the probe pod run; see -o wide");

        private final Reason reason;
        private final String action;

        Kind(Reason reason, String action) {
            this.reason = reason;
            this.action = action;
        }
    }

    public Reason reason() {
        return kind.reason;
    }

    /** The fix, short enough for a table. */
    public String action() {
        return kind.action;
    }
}
