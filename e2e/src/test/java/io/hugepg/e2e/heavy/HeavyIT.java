package io.hugepg.e2e.heavy;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A large, busy database through changes and failures, with no person. docs/internals/heavy.md gives the method. */
@Tag("heavy")
class HeavyIT {
    private static final String SIZE = "12Gi";
    private static final List<String> PUBLISHED = List.of("written", "batches", "pgbench_history", "pgbench_branches");

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @AfterEach
    void healTheLab() {
        Lab.heal();
    }

    @Test
    @Timeout(value = 90, unit = TimeUnit.MINUTES)
    void nothingIsLostAndEverythingHeals() {
        Cluster subscriber = Subscription.createSubscriber(sandbox);
        Cluster db = createLarge();
        Writer writer = Writer.start(db);
        List<Load> loads = Bank.startLoad(db);
        Subscription subscription = new Subscription(db, subscriber, PUBLISHED).start(false);
        Backlog backlog = new Backlog(db);
        Steps steps = new Steps(writer, subscription, backlog);
        Upsets upsets = new Upsets(db, writer, backlog);

        steps.take("Add a replica", () -> db.patch("instances: 3"));
        steps.take("Resize", () -> upsets.resize("1GB"));
        steps.take("Switch over", upsets::switchOver);
        steps.take("Power off the primary's node", upsets::powerOffThePrimary);
        steps.take("Keep a replica away past the WAL cap", upsets::keepAReplicaAway);
        steps.takeWithABacklog("Take the store away", upsets::takeTheStoreAway);
        steps.take("Back up", () -> HeavyBackups.takeFull(db, "under-load"));
        steps.take("Restore", () -> restore(db, writer));

        loads.forEach(Load::stop);
        writer.assertNothingLost();
        sandbox.kubectl("delete", "pod", writer.pod().name()).ok();
        App.awaitQuiet(db);
        Steps.timed("Compare the subscriber", subscription::assertSameRows);
        Steps.timed("Check the primary", () -> Bank.assertBalanced(db));
        Steps.timed("Check the restored copy", () -> {
            Cluster copy = new Cluster(sandbox, "db-copy");
            Bank.assertBalanced(copy);
            copy.primary()
                    .shell("pg_amcheck --all --install-missing --heapallindexed --jobs=2")
                    .ok();
        });
    }

    /** Its pages take more than half of a node's, so each instance has a node to itself. */
    private Cluster createLarge() {
        App.createPassword(sandbox);
        Cluster db = sandbox.cluster("db", """
                storage: {size: %s}
                hugePages: {size: 2Mi}
                postgres:
                  parameters: {shared_buffers: 768MB, wal_level: logical, max_wal_size: 1GB, max_slot_wal_keep_size: 2GB}
                roles: [%s, %s]
                """.formatted(SIZE, Load.ROLE, Subscription.ROLE))
                .awaitReady();
        Steps.timed("Load the data", () -> Bank.create(db, 350));
        assertThat(Long.parseLong(db.sql("select pg_database_size('app')"))).isGreaterThanOrEqualTo(5L << 30);
        Steps.timed("Add a first replica, and backups", () -> {
            db.patch("instances: 2\nbackup: {repository: %s}".formatted(HeavyBackups.repository(sandbox, db.name())));
            Steps.settle(db);
            HeavyBackups.awaitHealthy(db);
        });
        return db;
    }

    /** To the very end of the reported window, once that has passed every row that is acknowledged by now. */
    private static void restore(Cluster db, Writer writer) {
        Set<String> lost = new TreeSet<>(writer.acknowledged());
        Instant now = Instant.now();
        String end = HeavyBackups.patiently("the recovery window to pass " + now)
                .until(
                        () -> db.sandbox()
                                .kubectl("get", "hpg", db.name(), "-o", "jsonpath={.status.backup.recoverableTo}")
                                .ok(),
                        time -> !time.isEmpty()
                                && OffsetDateTime.parse(time).toInstant().isAfter(now));
        App.sql(HeavyBackups.restore(db, SIZE, Optional.of(end)).primary(), "select number from written")
                .lines()
                .forEach(lost::remove);
        assertThat(lost).as("acknowledged rows that the restored copy lacks").isEmpty();
    }
}
