package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;

/** The two ways to move the primary of a two-instance cluster, and the wait for it to settle. */
final class Switchovers {
    private Switchovers() {}

    static void byOperator(Cluster cluster, LabInstance to, int token) {
        String request = "hugepg.io/switchover=%s@%d".formatted(to.name(), token);
        cluster.sandbox()
                .kubectl("annotate", "--overwrite", "hpg", cluster.name(), request)
                .ok();
    }

    static void byPatroni(LabInstance to) {
        assertThat(to.shell("patronictl switchover --force --candidate " + to.podName())
                        .ok())
                .contains("Successfully switched over");
    }

    /** Waits until this instance leads, and the other is its replica, with the durability that the spec asks for. */
    static void awaitLeading(Cluster cluster, LabInstance instance) {
        Lab.await(instance.name() + " to lead")
                .until(() -> instance.name().equals(cluster.status().primary()));
        Lab.await("a replica of " + instance.name())
                .until(() -> instance.sql("select count(*) from pg_stat_replication where state = 'streaming'")
                        .equals("1"));
        if (cluster.get().getSpec().durability() != PostgresClusterSpec.Durability.Asynchronous) {
            instance.awaitSql("select sync_state from pg_stat_replication", "quorum");
        }
        cluster.awaitReady();
    }
}
