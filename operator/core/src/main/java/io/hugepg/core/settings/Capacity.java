package io.hugepg.core.settings;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;
import java.util.function.ToIntFunction;

/** The cluster-wide settings that size shared memory. A larger value never makes the segment smaller. */
public record Capacity(
        int connections,
        int locksPerTransaction,
        int workerProcesses,
        int preparedTransactions,
        int walSenders,
        int replicationSlots) {

    /** Builds one from a look-up by parameter name. */
    public static Capacity from(ToIntFunction<String> valueOf) {
        return new Capacity(
                valueOf.applyAsInt("max_connections"),
                valueOf.applyAsInt("max_locks_per_transaction"),
                valueOf.applyAsInt("max_worker_processes"),
                valueOf.applyAsInt("max_prepared_transactions"),
                valueOf.applyAsInt("max_wal_senders"),
                valueOf.applyAsInt("max_replication_slots"));
    }

    public Map<String, String> parameters() {
        return new TreeMap<>(Map.of(
                "max_connections", Integer.toString(connections),
                "max_locks_per_transaction", Integer.toString(locksPerTransaction),
                "max_worker_processes", Integer.toString(workerProcesses),
                "max_prepared_transactions", Integer.toString(preparedTransactions),
                "max_wal_senders", Integer.toString(walSenders),
                "max_replication_slots", Integer.toString(replicationSlots)));
    }

    /** The larger value of each setting. */
    public Capacity max(Capacity other) {
        return combine(other, Math::max);
    }

    /** The smaller value of each setting. */
    public Capacity min(Capacity other) {
        return combine(other, Math::min);
    }

    private Capacity combine(Capacity other, IntBinaryOperator choose) {
        return new Capacity(
                choose.applyAsInt(connections, other.connections),
                choose.applyAsInt(locksPerTransaction, other.locksPerTransaction),
                choose.applyAsInt(workerProcesses, other.workerProcesses),
                choose.applyAsInt(preparedTransactions, other.preparedTransactions),
                choose.applyAsInt(walSenders, other.walSenders),
                choose.applyAsInt(replicationSlots, other.replicationSlots));
    }

    /** Whether no setting of {@code other} is larger. */
    public boolean covers(Capacity other) {
        return max(other).equals(this);
    }
}
