package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Instance;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Plays rounds against running clusters, and checks every promise after each. */
final class Run {
    /** A bus error, or the failed mapping that stands for one where the kubelet also limits reservations. */
    static final String PAGE_FAILURE = "signal 7|Bus error|exit code 135|could not map anonymous shared memory";

    private static final Pattern REBUILD = Pattern.compile("hugepg.io/rebuild to ([-a-z0-9]+)");

    private final Sandbox sandbox;
    private final List<Cluster> clusters;
    private final Clients clients;
    private final ServerLogs logs;
    private final List<Duration> besideFault = new ArrayList<>();
    private final Map<String, String> figures = new TreeMap<>();
    private int workMem = 4096;

    Run(Sandbox sandbox, List<Cluster> clusters, ServerLogs logs) {
        this.sandbox = sandbox;
        this.clusters = clusters;
        this.logs = logs;
        clusters.forEach(Cluster::awaitReady);
        this.clients = Clients.start(sandbox, clusters);
        clients.awaitProgress(clusters);
    }

    void play(Round round) {
        round.strikes()
                .forEach(strike -> strike.change().apply(new Cluster(sandbox, strike.cluster()), round.number()));
        if (round.strikes().stream().anyMatch(strike -> strike.change() != Change.NONE)) {
            pause(round.pause());
        }
        Deque<Fault.Cure> cures = new ArrayDeque<>();
        for (Round.Strike strike : round.strikes()) {
            cures.push(strike.fault()
                    .strike(new Victim(
                            new Cluster(sandbox, strike.cluster()),
                            strike.primary(),
                            round.number(),
                            new Random(strike.variant()))));
        }
        // The lasting fault has not been cured yet, so this ends only if a broken cluster holds up no other.
        round.bystander().ifPresent(name -> besideFault.add(timeAChange(new Cluster(sandbox, name))));
        cures.forEach(Fault.Cure::run);
        clusters.forEach(Run::settle);
        clients.awaitProgress(clusters);
        check();
    }

    /** How long a reloadable setting takes from the edit to Ready. */
    Duration timeAChange(Cluster cluster) {
        Instant start = Instant.now();
        cluster.patch("postgres: {parameters: {work_mem: %dkB}}".formatted(++workMem))
                .awaitReady();
        return Duration.between(start, Instant.now());
    }

    List<Duration> changesBesideAFault() {
        return besideFault;
    }

    Map<String, String> figures() {
        return figures;
    }

    private void check() {
        Map<String, List<Commit>> acknowledged = clients.commits();
        assertThat(clients.directCommits())
                .as("commits that bypassed the Services")
                .isPositive();
        for (Cluster cluster : clusters) {
            Commits commits = new Commits(acknowledged.get(cluster.name()));
            Set<Long> rows = settle(cluster)
                    .sql("\\connect app\nselect id from written")
                    .lines()
                    .map(Long::valueOf)
                    .collect(Collectors.toSet());
            boolean mayLose = cluster.get().getSpec().durability() == PostgresClusterSpec.Durability.Asynchronous;
            assertThat(mayLose ? commits.lostOutsideFailovers(rows) : commits.lost(rows))
                    .as("acknowledged rows that %s lacks", cluster.name())
                    .isEmpty();
            assertThat(commits.overlapping())
                    .as("primaries of %s that overlap", cluster.name())
                    .isEmpty();
            figures.put(
                    cluster.name(),
                    "%d commits in %d terms, %d lost"
                            .formatted(
                                    commits.all().size(),
                                    commits.terms().size(),
                                    commits.lost(rows).size()));
        }
        assertThat(logs.matching(PAGE_FAILURE)).isEmpty();
    }

    /** Waits for Ready, and for the primary itself to bear that out, as the status may not have seen the fault yet. */
    static Cluster settle(Cluster cluster) {
        String streaming =
                "select count(*) + 1 from pg_stat_replication where state = 'streaming' and not pg_is_in_recovery()";
        Lab.await(cluster.name() + " to be Ready")
                .atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptionsInstanceOf(KubernetesClientException.class)
                .until(() -> {
                    doAsTold(cluster);
                    PostgresCluster now = cluster.get();
                    return ready(cluster)
                            && now.getStatus().primary() != null
                            && new Instance(cluster.sandbox(), now.getStatus().primary())
                                    .shell("timeout 5 psql -XAtc \"" + streaming + "\"")
                                    .out()
                                    .strip()
                                    .equals(String.valueOf(now.getSpec().instances()));
                });
        return cluster;
    }

    /** Faults can combine into the two states whose remedy the operator leaves to a person, and names. */
    private static void doAsTold(Cluster cluster) {
        cluster.condition("Ready").ifPresent(ready -> {
            String token = "told-" + Integer.toHexString((ready.lastTransitionTime() + ready.message()).hashCode());
            Matcher rebuild = REBUILD.matcher(ready.message());
            if (ready.reason().equals("WalLost") && rebuild.find()) {
                ask(cluster, "rebuild", rebuild.group(1) + "@" + token, ready.message());
            } else if (ready.reason().equals("RolloutHalted") && ready.message().contains("hugepg.io/restart")) {
                ask(cluster, "restart", token, ready.message());
            }
        });
    }

    private static void ask(Cluster cluster, String action, String value, String why) {
        if (!cluster.get().getMetadata().getAnnotations().containsValue(value)) {
            System.out.printf("A person sets hugepg.io/%s on %s, which says: %s%n", action, cluster.name(), why);
            cluster.annotate(action, value);
        }
    }

    static boolean ready(Cluster cluster) {
        return cluster.condition("Ready")
                .filter(ready -> ready.status().equals("True"))
                .isPresent();
    }

    static void pause(Duration time) {
        Lab.await("a pause").pollDelay(time).until(() -> true);
    }
}
