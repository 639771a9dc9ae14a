package io.hugepg.e2e.heavy;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.PostgresCluster;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import java.time.Duration;

/** What the status says of a cluster, held against its servers, as the status may not have seen a fault yet. */
public final class HealthWatch {
    private static final String STREAMING = "select count(*) + 1 from pg_stat_replication"
            + " where state = 'streaming' and usename = 'hugepg_replication' and not pg_is_in_recovery()";

    private static final String SOUND_SLOT = "select count(*) from pg_replication_slots where slot_name = '"
            + Subscription.SLOT
            + "' and invalidation_reason is null and not temporary and (synced or not pg_is_in_recovery())";

    private static final String VOID_SLOTS =
            "select slot_name, invalidation_reason from pg_replication_slots where invalidation_reason is not null";

    private HealthWatch() {}

    public static boolean holds(Cluster cluster, String condition) {
        return cluster.condition(condition)
                .filter(it -> it.status().equals("True"))
                .isPresent();
    }

    /** Whether it is Ready, and every replica streams from the primary. */
    public static boolean whole(Cluster cluster) {
        PostgresCluster now = cluster.get();
        return holds(cluster, "Ready")
                && now.getStatus().primary() != null
                && new LabInstance(cluster.sandbox(), now.getStatus().primary())
                        .shell("timeout 5 psql -XAtc \"" + STREAMING + "\"")
                        .out()
                        .strip()
                        .equals(String.valueOf(now.getSpec().instances()));
    }

    /** Waits until every instance has the subscription's slot, none has a void slot, and the status agrees. */
    public static void awaitSoundSlots(Cluster cluster) {
        Lab.await("the slots of " + cluster.name())
                .atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> {
                    for (LabInstance instance : cluster.instances()) {
                        assertThat(instance.sql(SOUND_SLOT + ";\n" + VOID_SLOTS))
                                .as("the count of sound logical slots on %s, then its void slots", instance.name())
                                .isEqualTo("1");
                    }
                    assertThat(holds(cluster, "SlotsHealthy"))
                            .as("%s", cluster.condition("SlotsHealthy"))
                            .isTrue();
                });
    }
}
