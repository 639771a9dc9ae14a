package io.hugepg.e2e.scale;

import io.hugepg.core.health.ResyncSchedule;
import io.hugepg.e2e.support.Cluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** One run at one size: convergence, rest, nodes that gain pages, and a restart of the operator. */
final class Trial {
    private static final Duration KUBELET_PERIOD = Duration.ofMinutes(5);
    private static final Duration REST = Duration.ofSeconds(30);
    private static final Duration CALM = Duration.ofSeconds(4);
    private static final int NOTICE_ROUNDS = 5;
    private static final int CLUSTERS_OF_A_NAMESPACE = 5;
    private static final String WAITING = "db-0/" + Instances.WAITING;

    private final Instant began = Instant.now();
    private final Chores chores = new Chores();
    private final Size size;
    private final Image image;
    private final Path log;
    private final Api api;
    private final ApiRequests requests;
    private final SimulatedNodes nodes;
    private final Instances instances;
    private final Reports reports;

    Trial(Size size, ControlPlane plane, Image image, Path log) throws IOException {
        this.size = size;
        this.image = image;
        this.log = log;
        api = plane.start();
        requests = plane.operatorRequests();
        OperatorProcess.prepare(image, api, plane.certificate());
        say("The API server is up");
        Population.create(api, size);
        nodes = new SimulatedNodes(size);
        Helpers.start(api, nodes, chores);
        instances = new Instances(api, nodes, new Servers(chores), chores);
        for (int i = 0; i < size.clusters(); i++) {
            String namespace = "db-" + i / CLUSTERS_OF_A_NAMESPACE;
            if (i % CLUSTERS_OF_A_NAMESPACE == 0) {
                api.createNamespace(namespace);
            }
            createCluster(namespace, "shop-" + i, 1 + i % 3, "8GB");
        }
        reports = new Reports(api);
        say("Nodes, pods and clusters exist");
    }

    ScaleFigures run() throws IOException, InterruptedException {
        OperatorProcess operator = OperatorProcess.start(image, api, log);
        ScaleFigures.Effort convergence = converge(operator);
        // To the end: the operator reports a lock that is no longer renewed.
        try (Heartbeats patroni = Heartbeats.ofPatroni(api, chores, instances.leaderLocks())) {
            ScaleFigures.Rest rest = rest(operator, patroni);
            Memory resting = operator.memory();
            say(rest + " " + resting);
            List<Long> notices = notices(operator);
            awaitCalm(operator, new ArrayList<>());
            Memory memory = new Memory(resting.resident(), operator.memory().peak(), resting.files());
            operator.stop();
            return new ScaleFigures(size, convergence, rest, memory, notices, restart());
        }
    }

    @SuppressWarnings("try") // The heartbeats only have to go on.
    private ScaleFigures.Effort converge(OperatorProcess operator) throws IOException, InterruptedException {
        Instant start = Instant.now();
        try (Heartbeats kubelets = Heartbeats.ofKubelets(api, chores, size, KUBELET_PERIOD)) {
            await(
                    operator,
                    Duration.ofMillis(500),
                    () -> reports.reportedNodes() == size.nodes() && reports.readyClusters() == size.clusters());
        }
        double seconds = secondsSince(start);
        List<ApiRequests.Request> made = new ArrayList<>();
        awaitCalm(operator, made);
        ScaleFigures.Effort effort = new ScaleFigures.Effort(seconds, operator.cpuSeconds(), made.size());
        say(effort + " " + operator.passes() + " " + operator.memory());
        return effort;
    }

    /** Lasts until every node has sent a heartbeat. */
    private ScaleFigures.Rest rest(OperatorProcess operator, Heartbeats patroni)
            throws IOException, InterruptedException {
        Instant start = Instant.now();
        double cpu = operator.cpuSeconds();
        Map<String, Long> before = operator.passes();
        long beats;
        try (Heartbeats kubelets = Heartbeats.ofKubelets(api, chores, size, REST)) {
            await(operator, Duration.ofSeconds(1), () -> kubelets.sent() >= size.nodes());
            beats = kubelets.sent();
        }
        Map<String, Long> after = operator.passes();
        Function<String, Long> passes = reconciler -> after.get(reconciler) - before.get(reconciler);
        List<ApiRequests.Request> made = requests.take();
        return new ScaleFigures.Rest(
                new ScaleFigures.Effort(secondsSince(start), operator.cpuSeconds() - cpu, made.size()),
                ApiRequests.writes(made),
                beats,
                patroni.sent(),
                passes.apply("hugepagenode"),
                passes.apply("postgrescluster"),
                // A pass is counted when it ends, so one that was due just before the start counts too.
                turns(start.minusSeconds(2), Instant.now()));
    }

    /** How often the clusters' timers have fired. */
    private long turns(Instant from, Instant to) {
        ResyncSchedule rounds = new ResyncSchedule(size.clusters());
        return reports.clusters().stream()
                .map(cluster -> from.plus(rounds.untilTurn(cluster.getMetadata().getUid(), from)))
                .flatMap(first -> Stream.iterate(first, to::isAfter, turn -> turn.plus(rounds.interval())))
                .count();
    }

    /** The cluster needs more pages than any node has. Those that gain them come last by name, as a fit check does. */
    private List<Long> notices(OperatorProcess operator) throws InterruptedException {
        createCluster("db-0", Instances.WAITING, 1, "40GB");
        List<Long> millis = new ArrayList<>();
        for (int round = 0; round < NOTICE_ROUNDS; round++) {
            String node = SimulatedNodes.name(size.nodes() - 10 + round % 4);
            await(operator, Duration.ofMillis(50), () -> reports.schedulable(WAITING, "False"));
            // Past the passes that follow a change of status, and well before the next that a timer starts.
            Thread.sleep(2_500);
            Instant start = Instant.now();
            nodes.resize(api, node, 2 * SimulatedNodes.POOL_PAGES);
            await(operator, Duration.ofMillis(2), () -> reports.schedulable(WAITING, "True"));
            millis.add(Duration.between(start, Instant.now()).toMillis());
            nodes.resize(api, node, SimulatedNodes.POOL_PAGES);
        }
        say("Noticed after " + millis + " ms");
        await(operator, Duration.ofMillis(500), () -> reports.schedulable(WAITING, "False"));
        // A node whose pool has changed is probed again, five seconds after its last probe.
        Thread.sleep(5_000);
        return millis;
    }

    private ScaleFigures.Restart restart() throws IOException, InterruptedException {
        requests.take();
        Instant start = Instant.now();
        OperatorProcess operator = OperatorProcess.start(image, api, log);
        await(operator, Duration.ofMillis(500), operator::ready);
        double seconds = secondsSince(start);
        await(operator, Duration.ofSeconds(2), () -> {
            Map<String, Long> passes = operator.passes();
            return passes.getOrDefault("hugepagenode", 0L) >= size.nodes()
                    && passes.getOrDefault("postgrescluster", 0L) > size.clusters();
        });
        ScaleFigures.Restart restart =
                new ScaleFigures.Restart(seconds, operator.memory(), ApiRequests.writes(requests.take()));
        say(restart.toString());
        return restart;
    }

    private void createCluster(String namespace, String name, int count, String buffers) {
        api.create(
                "/apis/hugepg.io/v1/namespaces/" + namespace + "/postgresclusters",
                Cluster.manifest(name, """
                instances: %d
                storage: {size: 100Gi}
                resources: {requests: {cpu: "2"}, limits: {memory: 8Gi}}
                postgres: {parameters: {shared_buffers: %s}}
                """.formatted(count, buffers)));
    }

    /** Waits until the operator has written nothing for a while, and collects its requests. */
    private void awaitCalm(OperatorProcess operator, List<ApiRequests.Request> made)
            throws IOException, InterruptedException {
        made.addAll(requests.take());
        for (int attempt = 0; attempt < 30; attempt++) {
            Thread.sleep(CALM.toMillis());
            operator.check();
            List<ApiRequests.Request> latest = requests.take();
            made.addAll(latest);
            if (ApiRequests.writes(latest).isEmpty()) {
                return;
            }
        }
        throw new IllegalStateException(
                "The operator keeps writing: " + ApiRequests.writes(made.subList(made.size() - 20, made.size())));
    }

    /** The limit only ends a hung trial. */
    private void await(OperatorProcess operator, Duration pause, BooleanSupplier done) throws InterruptedException {
        Instant limit = Instant.now().plusSeconds(120 + size.nodes() / 4);
        Instant note = Instant.now().plusSeconds(15);
        while (!done.getAsBoolean()) {
            operator.check();
            chores.check();
            if (Instant.now().isAfter(limit)) {
                throw new IllegalStateException("Gave up with " + reports);
            }
            if (Instant.now().isAfter(note)) {
                say(reports + ", " + operator.cpuSeconds() + " s of CPU time");
                note = Instant.now().plusSeconds(15);
            }
            Thread.sleep(pause.toMillis());
        }
    }

    private void say(String news) {
        System.out.printf(Locale.ROOT, "%4.0f s  %s%n", secondsSince(began), news);
    }

    private static double secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / 1000.0;
    }
}
