package io.hugepg.kube.cluster;

import io.hugepg.core.status.Reason;

/** A ledger that this operator must not act on. The message has the cause and the fix. */
public final class UnreadableLedger extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    UnreadableLedger(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
