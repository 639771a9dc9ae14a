package io.hugepg.core.observed;

import io.hugepg.core.ledger.PoolerShape;
import io.hugepg.core.text.Excerpt;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A cluster's pooler, as observed.
 *
 * @param heldUp the recent attempts to pause it that were given up
 */
public record PoolerView(Optional<Deployment> deployment, List<Pod> pods, Optional<HeldUp> heldUp) {
    public static final PoolerView NONE = new PoolerView(Optional.empty(), List.of(), Optional.empty());

    /**
     * The pooler's Deployment.
     *
     * @param current whether every pod that it wants exists, and has its template
     * @param refusal why the API server refuses its pods
     */
    public record Deployment(PoolerShape shape, boolean current, Optional<String> refusal) {}

    /**
     * One pod.
     *
     * @param failure why it has no node, or why its container does not run
     * @param report its own answer, if it gave one
     */
    public record Pod(
            String name,
            Optional<String> node,
            Optional<String> address,
            boolean ready,
            boolean deleting,
            Optional<String> failure,
            Optional<Report> report) {
        public boolean takesClients() {
            return ready && !deleting;
        }
    }

    /**
     * What a pod says of itself.
     *
     * @param mark of the configuration that it has loaded
     * @param trouble what it last met while it looked for the primary
     * @param share the server connections that it may open
     * @param open the transactions that outlasted a pause
     */
    public record Report(
            String mark,
            State state,
            String trouble,
            int clients,
            int waiting,
            int share,
            List<OpenTransaction> open) {}

    /** What a pod does with its clients. */
    public enum State {
        Serving,
        Paused,
        NoPrimary
    }

    /** A client in a transaction. The address may be empty. */
    public record OpenTransaction(String role, String database, String address, String application) {
        private static final int MOST_NAMED = 5;

        public static String describe(List<OpenTransaction> all) {
            return all.stream().limit(MOST_NAMED).map(OpenTransaction::words).collect(Collectors.joining("; "))
                    + (all.size() > MOST_NAMED ? "; and others" : "");
        }

        private String words() {
            return Excerpt.line(
                    "role " + role + " in database " + database + (address.isEmpty() ? "" : " from " + address)
                            + (application.isEmpty() ? "" : " (" + application + ")"),
                    200);
        }
    }

    /** When the first and the last attempt were given up, and for whose transactions. */
    public record HeldUp(Instant since, Instant last, List<OpenTransaction> open) {
        /** After an attempt that was given up. One that found no open transaction begins no wait, and ends none. */
        public static Optional<HeldUp> after(Optional<HeldUp> earlier, List<OpenTransaction> open, Instant now) {
            return earlier.map(known -> new HeldUp(known.since, now, open.isEmpty() ? known.open : open))
                    .or(() -> Optional.of(new HeldUp(now, now, open)).filter(any -> !open.isEmpty()));
        }
    }

    public List<String> addresses() {
        return pods.stream().flatMap(pod -> pod.address().stream()).toList();
    }
}
