package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.heavy.App;
import io.hugepg.e2e.heavy.HeavyBackups;
import io.hugepg.e2e.heavy.Load;
import io.hugepg.e2e.heavy.Subscription;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random faults against a cluster of each durability. docs/internals/faults.md gives the method, and how to replay a seed. */
@Tag("faults")
class FaultsIT {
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

    static List<Integer> seeds() {
        return Stream.of(System.getenv().getOrDefault("HUGEPG_FAULT_SEED", "1").split(",", -1))
                .map(seed -> number("each seed in HUGEPG_FAULT_SEED", seed))
                .toList();
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void everyPromiseHoldsAfterEveryRound(int seed) throws IOException {
        App.createPassword(sandbox);
        List<Cluster> clusters = List.of(
                cluster("strict", 3, "StrictSynchronous"),
                cluster("usual", 2, "Synchronous").patch("pooler: {}"),
                cluster("async", 2, "Asynchronous"));
        List<FaultRound> rounds = FaultSchedule.of(
                        seed, FAULTS, clusters.stream().map(Cluster::name).toList())
                .stream()
                .filter(round -> round.number() >= FIRST_ROUND)
                .toList();
        assertThat(rounds).as("the rounds from HUGEPG_FAULT_FIRST_ROUND on").isNotEmpty();
        try (ServerLogs logs = new ServerLogs(sandbox)) {
            FaultRun run = new FaultRun(sandbox, clusters, logs);
            List<Duration> calm = clusters.stream().map(run::timeAChange).toList();
            for (FaultRound round : rounds) {
                System.out.printf("%s seed %d, %s%n", Instant.now().truncatedTo(ChronoUnit.SECONDS), seed, round);
                try {
                    run.play(round);
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError(
                            "%s failed. The instances' logs are in %s. To replay: HUGEPG_FAULT_SEED=%d HUGEPG_FAULTS=%d e2e/test faults FaultsIT"
                                    .formatted(round, ServerLogs.COPIES, seed, FAULTS),
                            e);
                }
            }
            System.out.printf(
                    "Seed %d, %d faults: %s%nA change took %s in calm, and %s beside a broken cluster%n",
                    seed,
                    rounds.stream().mapToInt(round -> round.strikes().size()).sum(),
                    run.figures(),
                    calm,
                    run.changesBesideAFault());
            run.finish();

            clusters.get(0)
                    .primary()
                    .shell("psql -Xc \"copy (select) to program 'kill -BUS \\$PPID'\" || true")
                    .ok();
            Lab.await("a bus error made on purpose to be noticed")
                    .until(() -> !logs.matching(FaultRun.PAGE_FAILURE).isEmpty());
        }
    }

    /** The default WAL cap is too few files on so small a volume: forced switches alone would void the slots. */
    private Cluster cluster(String name, int instances, String durability) {
        return sandbox.cluster(name, """
                instances: %d
                durability: %s
                storage: {size: 1Gi, storageClassName: sized}
                postgres: {parameters: {wal_level: logical, max_wal_size: 128MB, max_slot_wal_keep_size: 512MB}}
                roles: [%s, %s]
                backup: {repository: %s, schedule: {incremental: '*/5 * * * *'}}
                """.formatted(
                        instances, durability, Load.ROLE, Subscription.ROLE, HeavyBackups.repository(sandbox, name)));
    }

    private static int setting(String variable, int usual) {
        return number(variable, System.getenv().getOrDefault(variable, Integer.toString(usual)));
    }

    private static int number(String what, String text) {
        String value = text.strip();
        assertThat(value).as("%s, which is a whole number", what).matches("[0-9]{1,9}");
        return Integer.parseInt(value);
    }
}
