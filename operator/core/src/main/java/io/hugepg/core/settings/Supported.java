package io.hugepg.core.settings;

import io.hugepg.core.memory.Bytes;
import java.math.BigInteger;
import java.util.Map;

/** Values that Postgres may take, but that Patroni 4 would silently drop or replace, or that cannot work in a pod. */
final class Supported {
    /** Below these, Patroni logs a line and uses its own default. */
    private static final Map<String, Integer> MINIMUM = Map.of(
            "max_connections", 25,
            "max_locks_per_transaction", 32,
            "max_worker_processes", 2,
            "max_prepared_transactions", 0,
            "max_wal_senders", 3,
            "max_replication_slots", 4);

    private static final Bytes LEAST_WAL_KEPT = Bytes.mebi(16);

    private Supported() {}

    /** Takes a normalized value, and returns it under the name that Patroni knows it by. */
    static String value(String name, String value) throws BadInput {
        Integer minimum = MINIMUM.get(name);
        if (minimum != null) {
            BigInteger count = new BigInteger(value);
            if (count.compareTo(BigInteger.valueOf(minimum)) < 0) {
                throw new BadInput("Patroni ignores a value below " + minimum + ". Raise it to at least that.");
            }
            if (count.bitLength() >= Integer.SIZE) {
                throw new BadInput(value + " is larger than any value that Postgres takes. Lower it.");
            }
            return value;
        }
        return switch (name) {
            case "wal_level" -> walLevel(value);
            case "wal_keep_size" -> walKeepSize(value);
            case "maintenance_work_mem" -> atLeast(value, Bytes.mebi(1), "Patroni replaces a value below 1MB.");
            case "shared_buffers" -> atLeast(value, Bytes.kibi(128), "Postgres needs 128kB or more.");
            case "log_min_messages", "log_min_error_statement" -> logLevel(value);
            // Clients get INFO messages whatever the level, so these two mean the same.
            case "client_min_messages" -> clientLevel(value.equals("info") ? "notice" : value);
            case "icu_validation_level" -> clientLevel(value);
            case "io_method" -> ioMethod(value);
            default -> value;
        };
    }

    private static String walLevel(String value) throws BadInput {
        return switch (value) {
            case "replica", "hot_standby", "archive" -> "replica";
            case "logical" -> value;
            default ->
                throw new BadInput(
                        "Patroni needs WAL for replicas, and ignores \"" + value + "\". Write replica or logical.");
        };
    }

    /** Patroni ignores less than 16MB. The parameter is the least WAL to keep, so keeping more still honours it. */
    private static String walKeepSize(String value) throws BadInput {
        if (value.startsWith("-")) {
            throw new BadInput("It cannot be negative. Write a size, such as 1GB.");
        }
        return LEAST_WAL_KEPT.exceeds(ParameterUnits.bytes(value)) ? ParameterUnits.size(LEAST_WAL_KEPT) : value;
    }

    private static String atLeast(String value, Bytes minimum, String why) throws BadInput {
        if (minimum.exceeds(ParameterUnits.bytes(value))) {
            throw new BadInput(why + " It comes to " + value + ": raise it, or check its unit.");
        }
        return value;
    }

    /** Patroni knows only the documented levels, and not the alias {@code debug}. */
    private static String logLevel(String value) {
        return value.equals("debug") ? "debug2" : value;
    }

    private static String clientLevel(String value) throws BadInput {
        if (value.matches("info|fatal|panic")) {
            throw new BadInput(
                    "Patroni drops the level " + value + ". Write error, warning, notice, log, or debug1 to debug5.");
        }
        return logLevel(value);
    }

    private static String ioMethod(String value) throws BadInput {
        if (value.equals("io_uring")) {
            throw new BadInput("Container runtimes' default seccomp profiles block io_uring. Write worker or sync.");
        }
        return value;
    }
}
