package io.hugepg.core.plan.step;

import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.stream.Collectors;

/** Where a cluster stands when a step of its plan was refused. */
public final class StepFailures {
    private static final int MOST_SHOWN = 3;

    private StepFailures() {}

    /** What Postgres refused stalls a spec only once all else is done. */
    public static Progress access(Progress planned, List<String> refusals) {
        return refusals.isEmpty() || !(planned instanceof Progress.Settled)
                ? planned
                : new Progress.Stalled(
                        Reason.AccessRefused,
                        refusals.stream()
                                .limit(MOST_SHOWN)
                                .collect(Collectors.joining(" ", "", " Correct spec.roles or spec.databases.")));
    }

    public static Progress nameClash(String message) {
        return new Progress.Blocked(Reason.NameClash, message);
    }

    /** Only the state is given, as a server's message may quote a password. */
    public static Progress sql(String state) {
        return new Progress.Working(Reason.SqlFailed, "A statement failed with SQLSTATE " + state + ".");
    }

    /** An invalid object comes from the spec. A quota or a policy may change without it. */
    public static Progress apiServer(boolean invalid, String message) {
        String words = "The API server refused a change: " + message;
        return invalid
                ? new Progress.Stalled(Reason.InvalidSpec, words)
                : new Progress.Blocked(Reason.RequestRefused, words);
    }
}
