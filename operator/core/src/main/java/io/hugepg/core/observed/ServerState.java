package io.hugepg.core.observed;

import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.settings.ClusterWide;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What is known of the Postgres in a pod. */
public sealed interface ServerState {
    /**
     * The server answered a query.
     *
     * @param pageSize of the shared memory segment, from the kernel's map of the process
     * @param mark the {@link PatroniConfig#mark()} that it has loaded
     * @param free the room left on its volume
     * @param timeline of its last checkpoint; empty on the first, and once the WAL where it began is gone
     * @param keeper whether its pod's keeper has a session
     */
    record Running(
            Role role,
            PageSize pageSize,
            boolean hugePages,
            int major,
            ClusterWide clusterWide,
            String mark,
            Optional<Bytes> free,
            Optional<Timeline> timeline,
            List<ReplicationSlot> slots,
            boolean keeper)
            implements ServerState {}

    /** A timeline. {@code beginning} is a digest of its first WAL, which includes the time of the promotion. */
    record Timeline(long number, String beginning) {
        /**
         * Whether both have one number but different histories, as when two servers are promoted without seeing each
         * other.
         */
        boolean twinOf(Timeline other) {
            return number == other.number && !beginning.equals(other.beginning);
        }
    }

    /** Patroni says that the server runs, but it did not answer the operator. It may still be serving clients. */
    record Unreachable(String cause, Symptom symptom) implements ServerState {
        public static final Unreachable REFUSED = new Unreachable("the connection was refused", Symptom.REFUSED);

        /** Whether the server was reached, but was too slow or had no free connection. */
        public boolean busy() {
            return symptom == Symptom.BUSY;
        }
    }

    /** How a server failed to answer. */
    enum Symptom {
        REFUSED,
        BUSY,
        OTHER
    }

    /** The server does not run yet, and no failure has been seen. */
    record Starting(String activity, Stage stage) implements ServerState {
        public static final Starting IDLE = new Starting("Patroni is preparing Postgres", Stage.IDLE);
        public static final Starting EMPTY =
                new Starting("it has no data yet, and waits for a primary to copy", Stage.EMPTY);

        /** Whether its container runs. Its work may then take hours, and must not be cut short. */
        public boolean busy() {
            return stage != Stage.NO_CONTAINER;
        }
    }

    /** How far a start has got. */
    enum Stage {
        NO_CONTAINER,
        /** The init container restores a backup, or looks for one. */
        RESTORING,
        /** Patroni runs, and has no data. */
        EMPTY,
        /** Patroni has data, and has not started Postgres. It may be waiting for a leader, or rewinding. */
        IDLE,
        /** A recovery, a copy or initdb is under way. */
        WORKING
    }

    default boolean isAt(Stage stage) {
        return this instanceof Starting starting && starting.stage() == stage;
    }

    default boolean refusesConnections() {
        return this instanceof Unreachable unreachable && unreachable.symptom() == Symptom.REFUSED;
    }

    /** The server tried to start and failed. */
    record Failing(Fault fault, String cause) implements ServerState {}

    /** Why a server cannot start. */
    enum Fault {
        PAGES_UNAVAILABLE,
        IMAGE_UNAVAILABLE,
        VOLUME_FULL,
        /** Its data is half copied, half rewound, or of a history that cannot be followed. */
        DAMAGED,
        /** Its WAL replay fails. The data is taken to be the cause, unless the image or the settings are new. */
        RECOVERY_FAILED,
        /** Its restore failed, and may work when it is tried again. */
        RESTORE,
        /** Its restore cannot work until {@code spec.restore} changes. */
        RESTORE_REFUSED,
        OTHER
    }

    /** What a running server does. */
    sealed interface Role {}

    /**
     * The server takes writes, or leads a standby.
     *
     * @param streaming the instances that stream from it
     * @param synchronous those of them that can confirm a commit
     * @param accessInPlace whether the roles, passwords and databases are as declared
     * @param copies the progress of each instance that is copying its data, in percent
     * @param follows whether it replays a source's WAL, and so takes no writes
     */
    record Primary(
            Set<String> streaming,
            Set<String> synchronous,
            boolean accessInPlace,
            Wal wal,
            Map<String, Integer> copies,
            boolean follows)
            implements Role {}

    /** The server is in recovery, which may be paused. It has the WAL up to {@code received} on {@code timeline}. */
    record Replica(boolean paused, long timeline, long received) implements Role {}

    /**
     * How far a primary has written, and its replicas have replayed.
     *
     * @param term changes whenever it starts or is promoted
     * @param oldest where the WAL that it still has begins
     */
    record Wal(String term, long oldest, long position, Map<String, Long> replayed) {}
}
