package io.hugepg.core.sizing;

import static io.hugepg.core.sizing.RawSettings.BLOCK;

/**
 * What a 64-bit Postgres puts into its segment, part by part. The numbers are the bytes of its structures, fitted to
 * {@code postgres -C}. They are doubles because the product of two settings can overflow a long.
 */
record SegmentModel(RawSettings settings, int major) {
    static final String STATEMENTS = "pg_stat_statements";

    private static final int FIXED = 1_200_000;

    double bytes() {
        return FIXED
                + bufferPool()
                + walBuffers()
                + statusCaches()
                + locks()
                + serializableTransactions()
                + processes()
                + replication()
                + asynchronousIo()
                + statements()
                + (double) settings.amount("min_dynamic_shared_memory", 1 << 20, 0) * (1 << 20);
    }

    /** Pages with their descriptors, the checkpointer's queue, and the lookup table. */
    private double bufferPool() {
        return buffers() * (BLOCK + 100) + Math.min(buffers(), 10_000_000) * 32 + hashTable(buffers() + 128, 24);
    }

    private double walBuffers() {
        double given = (double) settings.amount("wal_buffers", BLOCK, -1);
        double walSegment = (double) settings.amount("wal_segment_size", 1, 16 << 20) / BLOCK;
        return (given < 0 ? clamp(buffers() / 32, 8, walSegment) : given) * (BLOCK + 8);
    }

    /** The SLRU caches. That of transaction status has a ceiling, and a second block of WAL positions a page. */
    private double statusCaches() {
        double transactions = Math.min(cache("transaction_buffers", 0), 65536);
        double others = cache("commit_timestamp_buffers", 0)
                + cache("subtransaction_buffers", 0)
                + cache("multixact_member_buffers", 32)
                + cache("multixact_offset_buffers", 16)
                + cache("notify_buffers", 16)
                + cache("serializable_buffers", 32);
        return (transactions + others) * (BLOCK + 157) + transactions * BLOCK;
    }

    private double cache(String name, long absent) {
        double given = (double) settings.amount(name, BLOCK, absent);
        return given > 0 ? given : clamp(buffers() / 512, 16, 1024);
    }

    private double locks() {
        double each = count("max_locks_per_transaction", major >= 19 ? 128 : 64);
        double locks = transactions() * each;
        double fastPath = major >= 18 ? (transactions() + helpers()) * 72 * clamp(powerOfTwo(each) / 16, 1, 1024) : 0;
        return 1.1 * (hashTable(locks, 152) + hashTable(2 * locks, 64)) + fastPath;
    }

    private double serializableTransactions() {
        double locks = transactions() * count("max_pred_locks_per_transaction", 64);
        double tracked = 10 * transactions();
        return 1.1 * (hashTable(locks, 32) + hashTable(2 * locks, 56)) + tracked * 408 + hashTable(tracked, 16);
    }

    private double processes() {
        return (transactions() + helpers()) * 1225
                + (backends() + helpers()) * (1400 + count("track_activity_query_size", 1024))
                + count("max_prepared_transactions", 0) * 270
                + count("max_worker_processes", 8) * 1500;
    }

    private double replication() {
        return count("max_replication_slots", 10) * 290
                + count("max_logical_replication_workers", 4) * 128
                + count(major >= 18 ? "max_active_replication_origins" : "max_replication_slots", 10) * 60;
    }

    private double asynchronousIo() {
        if (major < 18) {
            return 0;
        }
        double processes = backends() + helpers();
        double given = count("io_max_concurrency", -1);
        double handles = given > 0 ? given : clamp(Math.floor(buffers() / processes), 1, 64);
        return processes * handles * (144 + 24 * (double) settings.amount("io_max_combine_limit", BLOCK, 16));
    }

    private double statements() {
        return settings.libraries().contains(STATEMENTS)
                ? hashTable(count("pg_stat_statements.max", 5000), major >= 18 ? 432 : 408)
                : 0;
    }

    private double buffers() {
        return (double) settings.sharedBuffers().value() / BLOCK;
    }

    private double backends() {
        return count("max_connections", 100)
                + (major >= 18 ? count("autovacuum_worker_slots", 16) : count("autovacuum_max_workers", 3))
                + count("max_worker_processes", 8)
                + count("max_wal_senders", 10)
                + 2;
    }

    /** Auxiliary processes, which from 18 include the most I/O workers that there can be. */
    private double helpers() {
        return major >= 18 ? 38 : 6;
    }

    private double transactions() {
        return backends() + count("max_prepared_transactions", 0);
    }

    private double count(String name, long absent) {
        return (double) settings.count(name, absent);
    }

    /** Entries with their headers, and a pointer for each bucket. */
    private static double hashTable(double entries, int entryBytes) {
        return entries * (entryBytes + 16) + powerOfTwo(entries) * 8.04;
    }

    private static double powerOfTwo(double atLeast) {
        return atLeast <= 1 ? 1 : Math.scalb(1.0, Math.getExponent(atLeast - 1) + 1);
    }

    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(value, most));
    }
}
