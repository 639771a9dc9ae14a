package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Random faults against a cluster of each durability. docs/faults.md gives the method, and how to replay a seed. */
@Tag("faults")
class FaultsIT {
    private static final int SEED = setting("HUGEPG_FAULT_SEED", 1);
    private static final int FAULTS = setting("HUGEPG_FAULTS", 50);
    private static final int FIRST_ROUND = setting("HUGEPG_FAULT_FIRST_ROUND", 1);

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @BeforeEach
    void addAStandbyOperator() {
        Operator.upgrade("--set", "replicas=2");
    }

    @AfterEach
    void healTheLab() {
        Lab.heal();
        Lab.kubectl("delete", "priorityclass", "rival", "--ignore-not-found").ok();
        Operator.upgrade("--set", "replicas=1");
    }

    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void everyPromiseHoldsAfterEveryRound() throws IOException {
        List<Cluster> clusters = List.of(
                cluster("strict", 3, "StrictSynchronous"),
                cluster("usual", 2, "Synchronous"),
                cluster("async", 2, "Asynchronous"));
        List<Round> rounds = Schedule.of(
                        SEED, FAULTS, clusters.stream().map(Cluster::name).toList())
                .stream()
                .filter(round -> round.number() >= FIRST_ROUND)
                .toList();
        assertThat(rounds).as("the rounds from HUGEPG_FAULT_FIRST_ROUND on").isNotEmpty();
        try (ServerLogs logs = new ServerLogs(sandbox)) {
            Run run = new Run(sandbox, clusters, logs);
            List<Duration> calm = clusters.stream().map(run::timeAChange).toList();
            for (Round round : rounds) {
                System.out.printf("%s seed %d, %s%n", Instant.now().truncatedTo(ChronoUnit.SECONDS), SEED, round);
                try {
                    run.play(round);
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError(
                            "%s failed. The instances' logs are in %s. To replay: HUGEPG_FAULT_SEED=%d HUGEPG_FAULTS=%d e2e/test faults"
                                    .formatted(round, ServerLogs.COPIES, SEED, FAULTS),
                            e);
                }
            }
            System.out.printf(
                    "%d faults: %s%nA change took %s in calm, and %s beside a broken cluster%n",
                    rounds.stream().mapToInt(round -> round.strikes().size()).sum(),
                    run.figures(),
                    calm,
                    run.changesBesideAFault());

            clusters.get(0)
                    .primary()
                    .shell("psql -Xc \"copy (select) to program 'kill -BUS \\$PPID'\" || true")
                    .ok();
            Lab.await("a bus error made on purpose to be noticed")
                    .until(() -> !logs.matching(Run.PAGE_FAILURE).isEmpty());
        }
    }

    private Cluster cluster(String name, int instances, String durability) {
        return sandbox.cluster(
                name,
                "instances: %d\ndurability: %s\nstorage: {size: 512Mi, storageClassName: sized}"
                        .formatted(instances, durability));
    }

    private static int setting(String variable, int usual) {
        String value =
                System.getenv().getOrDefault(variable, Integer.toString(usual)).strip();
        assertThat(value).as("%s, which is a whole number", variable).matches("[0-9]{1,9}");
        return Integer.parseInt(value);
    }
}
