package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.PostgresClusterSpec.Durability;
import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.heavy.App;
import io.hugepg.e2e.heavy.HealthWatch;
import io.hugepg.e2e.heavy.HeavyBackups;
import io.hugepg.e2e.heavy.Load;
import io.hugepg.e2e.heavy.Subscription;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** One cluster's subscriber and backups, and the bulk writes that they must follow. */
record Copies(Cluster cluster, Load bulk, Subscription subscription, String stanza) {
    private static final List<String> TABLES = List.of("written", "bulk", "batches");

    /** The bulk table stays under 8 MB, so that emptying it cannot cure a full volume. */
    static Copies start(Cluster cluster, Cluster subscriber) {
        HeavyBackups.awaitHealthy(cluster);
        Load bulk = Load.bulk(cluster, 5000, Duration.ofSeconds(4), 5);
        // One slot is made with failover, and two without.
        Subscription subscription = new Subscription(cluster, subscriber, TABLES)
                .start(durability(cluster) == Durability.StrictSynchronous);
        HealthWatch.awaitSoundSlots(cluster);
        return new Copies(cluster, bulk, subscription, stanzaOf(cluster));
    }

    static boolean mayLose(Cluster cluster) {
        return durability(cluster) == Durability.Asynchronous;
    }

    /** After a round, given the rows that the primary has by now. */
    void check(Set<Long> rows) {
        HealthWatch.awaitSoundSlots(cluster);
        subscription.catchUp();
        if (!mayLose(cluster)) {
            Set<Long> missed = new TreeSet<>(rows);
            subscription
                    .sql("select id from written")
                    .lines()
                    .map(Long::valueOf)
                    .forEach(missed::remove);
            assertThat(missed)
                    .as("rows of %s that its subscriber lacks", cluster.name())
                    .isEmpty();
            Lab.await(cluster.name() + " to be Redundant").until(() -> HealthWatch.holds(cluster, "Redundant"));
        }
        Lab.await("bulk writes to " + cluster.name())
                .until(() -> App.sql(cluster.primary(), "select max(loaded) > now() - interval '10 s' from batches")
                        .equals("t"));
        Lab.await(cluster.name() + " to keep its stanza").until(() -> stanzaOf(cluster), stanza::equals);
    }

    /** The other writers must have stopped. A subscriber may have rows that an asynchronous failover lost. */
    void finish() {
        bulk.stop();
        App.awaitQuiet(cluster);
        if (!mayLose(cluster)) {
            subscription.assertSameRows();
        }
        HeavyBackups.awaitHealthy(cluster);
        Archives.flush(cluster);
        String checksums = App.checksums(TABLES);
        assertThat(App.sql(
                        HeavyBackups.restore(cluster, "2Gi", Optional.empty()).primary(), checksums))
                .as("the rows that the backup of %s restores", cluster.name())
                .isEqualTo(App.sql(cluster.primary(), checksums));
    }

    private static Durability durability(Cluster cluster) {
        return cluster.get().getSpec().durability();
    }

    private static String stanzaOf(Cluster cluster) {
        return Optional.ofNullable(cluster.status().backup())
                .map(backup -> backup.stanza())
                .orElse("");
    }
}
