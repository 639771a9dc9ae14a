package io.hugepg.e2e.heavy;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.time.Instant;

/** Takes steps against a cluster under load, checks every promise after each, and prints its figures. */
final class Steps {
    /** In WAL files: 1 GiB. */
    static final int BOUND = 64;

    /** In WAL files. The writers never stop, so a backlog of none is luck. */
    private static final int DRAINED = 4;

    private final Cluster db;
    private final Writer writer;
    private final Subscription subscription;
    private final Backlog backlog;

    Steps(Writer writer, Subscription subscription, Backlog backlog) {
        this.db = writer.cluster();
        this.writer = writer;
        this.subscription = subscription;
        this.backlog = backlog;
    }

    /** For what happens before and after the load. */
    static void timed(String name, Runnable step) {
        Instant start = Instant.now();
        step.run();
        System.out.printf(
                "%-40s %4d s%n", name, Duration.between(start, Instant.now()).toSeconds());
    }

    void take(String name, Runnable step) {
        assertThat(takeWithABacklog(name, step))
                .as("the most WAL files that waited to be archived in the step: %s", name)
                .isLessThanOrEqualTo(BOUND);
    }

    /** Returns the peak of the archive's backlog, which must have drained by the end. */
    int takeWithABacklog(String name, Runnable step) {
        long position = walPosition();
        Instant start = Instant.now();
        try {
            step.run();
            settle(db);
            Duration taken = Duration.between(start, Instant.now());
            double rate = (walPosition() - position) / 1e3 / taken.toMillis();
            check();
            int peak = backlog.takePeak();
            System.out.printf(
                    "%-40s %4d s, under %4.1f MB/s of WAL, with at most %d files to archive%n",
                    name, taken.toSeconds(), rate, peak);
            return peak;
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("The step failed: " + name, e);
        }
    }

    static void settle(Cluster cluster) {
        HeavyBackups.patiently(cluster.name() + " to be Ready and Redundant")
                .failFast("It is Stalled", () -> HealthWatch.holds(cluster, "Stalled"))
                .until(() -> HealthWatch.holds(cluster, "Redundant") && HealthWatch.whole(cluster));
    }

    private void check() {
        writer.assertNothingLost();
        App.awaitGrowth(db, "pgbench_history");
        App.awaitGrowth(db, "batches");
        HealthWatch.awaitSoundSlots(db);
        subscription.catchUp();
        backlog.await("to drain", files -> files <= DRAINED);
    }

    private long walPosition() {
        return Long.parseLong(db.sql("select pg_current_wal_lsn() - '0/0'"));
    }
}
