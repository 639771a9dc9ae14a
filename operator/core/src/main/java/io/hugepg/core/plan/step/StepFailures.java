package io.hugepg.core.plan.step;

import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.stream.Collectors;

/** Turns a failed step into the cluster's progress. */
public final class StepFailures {
    private static final int MOST_SHOWN = 3;

    private StepFailures() {}

    /** Roles or databases that Postgres refused stall the cluster only once all other work is done. */
    public static Progress access(Progress planned, List<String> refusals) {
        return refusals.isEmpty() || !(planned instanceof Progress.Settled)
                ? planned
                : new Progress.Stalled(
                        Reason.AccessRefused,
                        refusals.stream()
                                .limit(MOST_SHOWN)
                                .collect(Collectors.joining(
                                        " ", "", " Correct spec.roles, spec.databases or the script.")));
    }

    public static Progress nameClash(String message) {
        return new Progress.Blocked(Reason.NameClash, message);
    }

    /** Reports only the SQLSTATE, because the server's message may quote a password. */
    public static Progress sql(String state) {
        return new Progress.Working(Reason.SqlFailed, "A statement failed with SQLSTATE " + state + ".");
    }

    /**
     * An invalid object stalls, as the spec caused it. Other refusals only block, as a quota or a policy may change.
     */
    public static Progress apiServer(boolean invalid, String message) {
        String words = "The API server refused a change: " + message;
        return invalid
                ? new Progress.Stalled(Reason.InvalidSpec, words)
                : new Progress.Blocked(Reason.RequestRefused, words);
    }
}
