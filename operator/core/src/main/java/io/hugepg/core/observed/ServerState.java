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
     * It answered a query.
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

    /** {@code beginning} is a digest of its first WAL, which holds the time of the promotion that began it. */
    record Timeline(long number, String beginning) {
        /** Two servers that are promoted without seeing each other both take the next number. */
        boolean twinOf(Timeline other) {
            return number == other.number && !beginning.equals(other.beginning);
        }
    }

    /** Patroni says that it runs, but it did not answer the operator. It may well be serving clients. */
    record Unreachable(String cause, Symptom symptom) implements ServerState {
        public static final Unreachable REFUSED = new Unreachable("the connection was refused", Symptom.REFUSED);

        /** Whether it was reached, and was too slow or too full. */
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

    /** It does not run yet, and nothing says that it will not. */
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

    /** It tried to start and could not. */
    record Failing(Fault fault, String cause) implements ServerState {}

    /** Why a server cannot start. */
    enum Fault {
        PAGES_UNAVAILABLE,
        IMAGE_UNAVAILABLE,
        VOLUME_FULL,
        /** Its data is half copied, half rewound, or of a history that cannot be followed. */
        DAMAGED,
        /** Its WAL replay fails. The cause is its data, unless its image or settings are new. */
        RECOVERY_FAILED,
        /** Its restore failed, and may work when it is tried again. */
        RESTORE,
        /** Its restore needs another {@code spec.restore}. */
        RESTORE_REFUSED,
        OTHER
    }

    /** What a running server does. */
    sealed interface Role {}

    /**
     * It takes writes.
     *
     * @param streaming the instances that stream from it
     * @param synchronous those of them that can confirm a commit
     * @param accessInPlace whether the roles, passwords and databases are as declared
     * @param copies how far each instance that is being copied from it has got, in percent
     */
    record Primary(
            Set<String> streaming, Set<String> synchronous, boolean accessInPlace, Wal wal, Map<String, Integer> copies)
            implements Role {}

    /** It is in recovery, which may be paused, and has the WAL up to {@code received}, on that {@code timeline}. */
    record Replica(boolean paused, long timeline, long received) implements Role {}

    /**
     * How far a primary has written, and its replicas have replayed.
     *
     * @param term changes whenever it starts or is promoted
     * @param oldest where the WAL that it still has begins
     */
    record Wal(String term, long oldest, long position, Map<String, Long> replayed) {}
}
