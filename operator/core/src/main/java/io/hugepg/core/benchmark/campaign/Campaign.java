package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.method.Methods;
import io.hugepg.core.benchmark.method.OwnScripts;
import io.hugepg.core.benchmark.method.ScriptedOutput;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.placement.Site;
import io.hugepg.core.text.Excerpt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Moves each pool of a benchmark to its next stage. One pool's failure never touches another's. */
public final class Campaign {
    /** How long a pod may be refused, unplaced or without its image, and what a spec names be missing. A new claim takes a moment to bind. */
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    /** For attaching a volume and pulling an image. */
    private static final Duration TIME_TO_START = Duration.ofMinutes(10);

    private Campaign() {}

    /** The next stages, given the present ones and their Jobs, all in the roster's order. A pool that waits for pages says so to {@code wants}. */
    public static List<Stage> advance(
            BenchmarkRequest request,
            Roster roster,
            List<Stage> stages,
            List<JobState> jobs,
            Site site,
            List<BenchmarkNode> hosts,
            Consumer<PageWant> wants) {
        List<Stage> next = new ArrayList<>(stages);
        for (int i = 0; i < next.size(); i++) {
            if (next.get(i) instanceof Stage.Started started) {
                next.set(
                        i,
                        outraced(request, started, jobs.get(i), site, hosts)
                                ? new Stage.Waiting()
                                : follow(roster.pools().get(i).name(), request.scripts(), started, jobs.get(i)));
            }
        }
        int growing = 0;
        for (int i = 0; i < next.size(); i++) {
            long running = growing
                    + next.stream().filter(Stage.Started.class::isInstance).count();
            // A pool that went back to waiting starts again only once its old Job is gone.
            if (next.get(i) instanceof Stage.Waiting
                    && jobs.get(i) instanceof JobState.Absent
                    && running < request.parallelism()) {
                Roster.Pool pool = roster.pools().get(i);
                List<PageWant> own = new ArrayList<>();
                next.set(i, NodeChoice.start(request, pool, firstBuffers(pool, roster, next), site, hosts, own::add));
                own.forEach(wants);
                growing += own.isEmpty() ? 0 : 1;
            }
        }
        return next;
    }

    /** Two benchmarks that start together see the same free node, and only one pod gets it. */
    private static boolean outraced(
            BenchmarkRequest request, Stage.Started started, JobState job, Site site, List<BenchmarkNode> hosts) {
        return job instanceof JobState.Stuck stuck
                && !stuck.placed()
                && hosts.stream()
                        .anyMatch(
                                host -> host.node().name().equals(started.node().name())
                                        && host.measuredByAnother(site.namespace(), request.name()));
    }

    /** The buffers that another kernel of this pool already has. */
    private static Optional<Bytes> firstBuffers(Roster.Pool pool, Roster roster, List<Stage> stages) {
        return IntStream.range(0, stages.size())
                .filter(i -> roster.pools().get(i).group().equals(pool.group()))
                .mapToObj(i -> method(stages.get(i)))
                .flatMap(Optional::stream)
                .map(Method::sharedBuffers)
                .findFirst();
    }

    private static Optional<Method> method(Stage stage) {
        if (stage instanceof Stage.Finished finished
                && finished.results().get(0) instanceof PoolResult.Measured measured) {
            return Optional.of(measured.measurement().method());
        }
        return stage instanceof Stage.Started started
                ? Optional.of(started.choice().method())
                : Optional.empty();
    }

    private static Stage follow(String pool, OwnScripts scripts, Stage.Started started, JobState job) {
        Method method = started.choice().method();
        if (job instanceof JobState.Absent) {
            return started.jobSeen() ? failed(pool, "Its Job was deleted before it finished.") : started;
        }
        if (job instanceof JobState.Killed killed) {
            return failed(pool, killed.cause());
        }
        if (job instanceof JobState.Exited exited) {
            return new Stage.Finished(ScriptedOutput.read(pool, method, started.node(), scripts, exited.log()));
        }
        if (job instanceof JobState.Stuck stuck && stuck.age().compareTo(PATIENCE) > 0) {
            return failed(pool, stuck.why());
        }
        if (job instanceof JobState.Starting starting && starting.age().compareTo(TIME_TO_START) > 0) {
            return failed(
                    pool,
                    "Its pod did not start in " + TIME_TO_START.toMinutes()
                            + " minutes, as when a volume cannot be mounted. The namespace's Events say why.");
        }
        // The Job has a deadline of its own, but a node that has gone silent cannot enforce it.
        Duration limit = Methods.timeLimit(method);
        if (job instanceof JobState.Active active && active.age().compareTo(limit) > 0) {
            return failed(
                    pool,
                    "Its Job hung: after " + limit.toMinutes() + " minutes it had done " + active.runsDone() + " of "
                            + method.runs() + " runs.");
        }
        return new Stage.Started(started.node(), started.choice(), true);
    }

    static Stage failed(String pool, String cause) {
        return new Stage.Finished(new PoolResult.Failed(pool, Excerpt.message(cause)));
    }
}
