package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.e2e.heavy.HealthWatch;
import io.hugepg.e2e.heavy.Subscription;
import io.hugepg.e2e.support.Cluster;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Plays rounds against running clusters, and checks every promise after each. */
final class FaultRun {
    /** A bus error, or the failed mapping that stands for one where the kubelet also limits reservations. */
    static final String PAGE_FAILURE = "signal 7|Bus error|exit code 135|could not map anonymous shared memory";

    private final Sandbox sandbox;
    private final List<Cluster> clusters;
    private final Cluster subscriber;
    private final Clients clients;
    private final Map<Cluster, Copies> copies = new ConcurrentHashMap<>();
    private final ServerLogs logs;
    private final List<Duration> besideFault = new ArrayList<>();
    private final Map<String, String> figures = new ConcurrentSkipListMap<>();
    private int workMem = 4096;

    FaultRun(Sandbox sandbox, List<Cluster> clusters, ServerLogs logs) {
        this.sandbox = sandbox;
        this.clusters = clusters;
        this.logs = logs;
        this.subscriber = Subscription.createSubscriber(sandbox);
        clusters.forEach(Cluster::awaitReady);
        this.clients = Clients.start(sandbox, clusters);
        together(cluster -> copies.put(cluster, Copies.start(cluster, subscriber)));
        clients.awaitProgress(clusters);
    }

    void play(FaultRound round) {
        round.strikes()
                .forEach(strike -> strike.change().apply(new Cluster(sandbox, strike.cluster()), round.number()));
        if (round.strikes().stream().anyMatch(strike -> strike.change() != SpecChange.NONE)) {
            pause(round.pause());
        }
        Deque<Fault.Cure> cures = new ArrayDeque<>();
        for (FaultRound.Strike strike : round.strikes()) {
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
        Instant cured = Instant.now();
        together(FaultRun::settle);
        settle(subscriber);
        clients.awaitProgress(clusters);
        Instant settled = Instant.now();
        check();
        System.out.printf(
                "  Ready %d s after the last cure, and checked in %d s%n",
                Duration.between(cured, settled).toSeconds(),
                Duration.between(settled, Instant.now()).toSeconds());
    }

    /** Stops the writers, and compares each cluster with its subscriber and its restored backup. */
    void finish() {
        clients.stop();
        together(cluster -> copies.get(cluster).finish());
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
        together(cluster -> {
            Commits commits = new Commits(acknowledged.get(cluster.name()));
            Set<Long> rows = settle(cluster)
                    .sql("\\connect app\nselect id from written")
                    .lines()
                    .map(Long::valueOf)
                    .collect(Collectors.toSet());
            assertThat(Copies.mayLose(cluster) ? commits.lostOutsideFailovers(rows) : commits.lost(rows))
                    .as("acknowledged rows that %s lacks", cluster.name())
                    .isEmpty();
            assertThat(commits.overlapping())
                    .as("primaries of %s that overlap", cluster.name())
                    .isEmpty();
            copies.get(cluster).check(rows);
            figures.put(
                    cluster.name(),
                    "%d commits in %d terms, %d lost"
                            .formatted(
                                    commits.all().size(),
                                    commits.terms().size(),
                                    commits.lost(rows).size()));
        });
        assertThat(logs.matching(PAGE_FAILURE)).isEmpty();
    }

    /** Does it for all the clusters at once. */
    private void together(Consumer<Cluster> action) {
        CompletableFuture.allOf(clusters.stream()
                        .map(cluster -> CompletableFuture.runAsync(
                                () -> action.accept(cluster), task -> new Thread(task).start()))
                        .toArray(CompletableFuture[]::new))
                .join();
    }

    /** Waits for Ready, and for the primary itself to bear that out, as the status may not have seen the fault yet. */
    static Cluster settle(Cluster cluster) {
        Lab.await(cluster.name() + " to be Ready")
                .atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptionsInstanceOf(KubernetesClientException.class)
                .until(() -> {
                    doAsTold(cluster);
                    return HealthWatch.whole(cluster);
                });
        return cluster;
    }

    /** Faults can halt a rollout, which the operator tries again only when a person asks. */
    private static void doAsTold(Cluster cluster) {
        cluster.condition("Ready")
                .filter(ready -> ready.reason().equals("RolloutHalted")
                        && ready.message().contains("hugepg.io/restart"))
                .ifPresent(ready -> {
                    String token =
                            "told-" + Integer.toHexString((ready.lastTransitionTime() + ready.message()).hashCode());
                    if (!cluster.get().getMetadata().getAnnotations().containsValue(token)) {
                        System.out.printf(
                                "A person sets hugepg.io/restart on %s, which says: %s%n",
                                cluster.name(), ready.message());
                        cluster.annotate("restart", token);
                    }
                });
    }

    static void pause(Duration time) {
        Lab.await("a pause").pollDelay(time).until(() -> true);
    }
}
