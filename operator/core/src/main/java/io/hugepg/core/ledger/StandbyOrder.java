package io.hugepg.core.ledger;

import io.hugepg.core.settings.Capacity;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.text.Digest;
import java.util.Map;
import java.util.Optional;

/** Where a cluster is on its way into, or out of, being a standby. It is stored as that operation. */
public record StandbyOrder(OperationState state) {
    public static final String KIND = "Standby";

    /** The timeline that this cluster wrote last, until it has followed its source beyond that. */
    private static final String WROTE = "wroteTimeline";

    private static final String WROTE_END = "wroteEnd";
    private static final String HEIR = "heir";
    private static final String OVERRIDDEN = "overridden";
    private static final String STREAMS = "streams";
    private static final String ARCHIVED = "archived";

    /** The goals are those that {@code standby.py} reads. */
    public enum Phase {
        Checking("Check"),
        Closing("Wait"),
        Quiescing("Quiesce"),
        HandingOver("HandOver"),
        Copying("Follow"),
        Following("Follow"),
        Promoting("Promote"),
        Opening("");

        private final String goal;

        Phase(String goal) {
            this.goal = goal;
        }

        /** Empty once the instances have nothing more to do. */
        public String goal() {
            return goal;
        }

        /** Whether the cluster is still a primary, and can simply remain one. */
        public boolean revocable() {
            return this == Checking || this == Closing || this == Quiescing;
        }

        /** Whether the cluster has no stanza. */
        public boolean follows() {
            return this == Copying || this == Following || this == Promoting;
        }
    }

    public Phase phase() {
        return Phase.valueOf(state.phase());
    }

    /** A report repeats it, which shows that it answers this very phase. */
    public String step() {
        return state.phase() + " " + state.since() + (overridden() ? " overridden" : "");
    }

    /** Whether {@code hugepg.io/promote} asks for the promotion. */
    public boolean overridden() {
        return !state.detail(OVERRIDDEN).isEmpty();
    }

    public StandbyOrder withOverridden(boolean asked) {
        return new StandbyOrder(state.with(OVERRIDDEN, asked ? "yes" : ""));
    }

    public Optional<PatroniConfig.WalEnd> wrote() {
        return Optional.of(new PatroniConfig.WalEnd(number(WROTE), number(WROTE_END)))
                .filter(end -> end.timeline() > 0);
    }

    /** Which of its standbys may take over from it: their names, joined by underscores. */
    public String heir() {
        return state.detail(HEIR);
    }

    /** What stands for a cluster in {@link #heir}. */
    public static String heirName(String uid) {
        return Digest.of(uid);
    }

    public StandbyOrder withHeir(String heir) {
        return new StandbyOrder(state.with(HEIR, heir));
    }

    public boolean streams() {
        return !state.detail(STREAMS).isEmpty();
    }

    public boolean archived() {
        return !state.detail(ARCHIVED).isEmpty();
    }

    /** With no archive to fall back on, a slot at the source keeps the WAL. Empty if there is none. */
    public String slot(String uid) {
        return streams() && !archived() ? "hugepg_standby_" + Digest.of(uid) : "";
    }

    /** The largest settings that the source has had or announced. A server with smaller ones cannot replay its WAL. */
    public Capacity floor() {
        return Capacity.from(name -> (int) number(name));
    }

    /** Empty unless Patroni is to run a standby. */
    public Optional<PatroniConfig.Following> following(String uid) {
        return Optional.of(new PatroniConfig.Following(
                        streams(), slot(uid), wrote().orElse(null), heir(), phase() == Phase.HandingOver))
                .filter(any -> phase().follows() || phase() == Phase.HandingOver);
    }

    public StandbyOrder in(Phase next) {
        return new StandbyOrder(state.in(next));
    }

    public StandbyOrder withWrote(long timeline, long end) {
        return new StandbyOrder(state.with(WROTE, Long.toString(timeline)).with(WROTE_END, Long.toString(end)));
    }

    public StandbyOrder pastItsOwnWrites() {
        return new StandbyOrder(state.with(WROTE, "").with(WROTE_END, ""));
    }

    public StandbyOrder from(StandbySource source) {
        return new StandbyOrder(state.with(STREAMS, source.secret() == null ? "" : "yes")
                .with(ARCHIVED, source.repository() == null ? "" : "yes"));
    }

    public StandbyOrder raisedTo(Capacity needed) {
        OperationState next = state;
        for (Map.Entry<String, String> setting :
                floor().max(needed).parameters().entrySet()) {
            next = next.with(setting.getKey(), setting.getValue().equals("0") ? "" : setting.getValue());
        }
        return new StandbyOrder(next);
    }

    private long number(String key) {
        return state.detail(key).isEmpty() ? 0 : Long.parseLong(state.detail(key));
    }
}
