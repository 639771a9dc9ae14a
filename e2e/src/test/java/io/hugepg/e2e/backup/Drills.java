package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.Condition;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import java.time.Duration;

/** What the suites do with drills. */
public final class Drills {
    private Drills() {}

    /** Asks for one, and returns the condition once its result is in the status and nothing of it is left. */
    public static Condition run(Cluster cluster) {
        return finish(cluster, ask(cluster));
    }

    static String ask(Cluster cluster) {
        String token = "at " + System.nanoTime();
        cluster.annotate("drill", token);
        return token;
    }

    static Condition finish(Cluster cluster, String token) {
        Lab.await("the drill's result")
                .atMost(Duration.ofMinutes(5))
                .until(() -> token.equals(cluster.status().backup().drillRequest()));
        awaitNothingLeft(cluster);
        return cluster.condition("RestoreProven").orElseThrow();
    }

    static void awaitNothingLeft(Cluster cluster) {
        Lab.await("the drill's Job, pod and claim to go")
                .untilAsserted(() -> assertThat(cluster.sandbox()
                                .kubectl("get", "jobs,pods,pvc", "-o", "name")
                                .ok())
                        .doesNotContain("-drill"));
    }
}
