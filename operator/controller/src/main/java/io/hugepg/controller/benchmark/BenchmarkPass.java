package io.hugepg.controller.benchmark;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.api.HugePageBenchmark;
import io.hugepg.api.HugePageBenchmarkSpec;
import io.hugepg.api.HugePageBenchmarkStatus;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.controller.kubernetes.Applier;
import io.hugepg.controller.node.PageWants;
import io.hugepg.core.benchmark.campaign.BenchmarkNode;
import io.hugepg.core.benchmark.campaign.BenchmarkProgress;
import io.hugepg.core.benchmark.campaign.BenchmarkRequest;
import io.hugepg.core.benchmark.campaign.Borrowed;
import io.hugepg.core.benchmark.campaign.Campaign;
import io.hugepg.core.benchmark.campaign.CampaignSnapshot;
import io.hugepg.core.benchmark.campaign.JobState;
import io.hugepg.core.benchmark.campaign.Roster;
import io.hugepg.core.benchmark.campaign.Stage;
import io.hugepg.core.benchmark.report.BenchmarkReport;
import io.hugepg.core.benchmark.verdict.Judgement;
import io.hugepg.core.benchmark.verdict.Verdict;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.placement.Site;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Reason;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.UserMetadata;
import io.hugepg.kube.fleet.Fleet;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** One pass over a benchmark that is not over: observe, plan, execute. */
@Singleton
final class BenchmarkPass {
    private final KubernetesClient client;
    private final OperatorConfig config;
    private final Fleet fleet;
    private final JobObserver observer;
    private final Applier applier;
    private final PageWants wants;

    BenchmarkPass(
            KubernetesClient client,
            OperatorConfig config,
            Fleet fleet,
            JobObserver observer,
            Applier applier,
            PageWants wants) {
        this.wants = wants;
        this.client = client;
        this.config = config;
        this.fleet = fleet;
        this.observer = observer;
        this.applier = applier;
    }

    /** Returns the status to report. */
    HugePageBenchmarkStatus run(HugePageBenchmark benchmark, Context<HugePageBenchmark> context) {
        List<Problem> problems = new ArrayList<>();
        BenchmarkRequest asked =
                RequestReader.read(benchmark.getMetadata().getName(), benchmark.getSpec(), problems::add);
        UserMetadata.read(benchmark.getSpec().metadata(), problems::add);
        BenchmarkStore archive = new BenchmarkStore(client, benchmark);
        List<Problem> missing = new ArrayList<>();
        Optional<CampaignSnapshot> snapshot =
                archive.snapshot().or(() -> Snapshots.take(client, benchmark, missing::add, problems::add));
        if (problems.isEmpty() && !missing.isEmpty() && Ownership.age(benchmark).compareTo(Campaign.PATIENCE) < 0) {
            return BenchmarkStatus.interrupted(
                    benchmark,
                    BenchmarkProgress.unfinished(
                            Reason.ReferenceUnusable, missing.get(0).toString()));
        }
        problems.addAll(missing);
        BenchmarkRequest request = snapshot.map(taken -> taken.into(asked)).orElse(asked);
        Site site = fleet.site(benchmark.getMetadata().getNamespace());
        List<BenchmarkNode> hosts = hosts(site);
        Roster roster = archive.roster().orElseGet(() -> Roster.of(request, hosts));
        if (archive.roster().isEmpty()) {
            Roster.unknownLabel(request, hosts).ifPresent(problems::add);
        }
        roster.problem().ifPresent(problems::add);
        snapshot.flatMap(taken -> taken.tooMuchFor(request, roster)).ifPresent(problems::add);
        if (!problems.isEmpty()) {
            return BenchmarkStatus.interrupted(benchmark, BenchmarkProgress.refused(problems));
        }

        List<Integer> indexes =
                IntStream.range(0, roster.pools().size()).boxed().toList();
        List<Stage> stages = indexes.stream().map(archive::stage).toList();
        List<Optional<Job>> jobs = indexes.stream()
                .map(i -> job(benchmark, context, archive.poolMetadata(i)))
                .toList();
        List<JobState> states = indexes.stream()
                .map(i -> jobs.get(i)
                        .filter(job -> !(stages.get(i) instanceof Stage.Finished))
                        .map(job -> observer.observe(job, context.getSecondaryResources(Pod.class)))
                        .orElse(new JobState.Absent()))
                .toList();

        List<PageWant> wanted = new ArrayList<>();
        List<Stage> next = Campaign.advance(request, roster, stages, states, site, hosts, wanted::add);
        wants.replace(benchmark, wanted);

        snapshot.ifPresent(archive::store);
        archive.store(roster);
        for (int i : indexes) {
            if (!next.get(i).equals(stages.get(i))) {
                archive.store(
                        i,
                        next.get(i),
                        jobs.get(i)
                                .filter(job -> failed(next.get(i)))
                                .flatMap(job -> observer.lastWords(job, context.getSecondaryResources(Pod.class))));
            }
            if (next.get(i) instanceof Stage.Started started && !started.jobSeen()) {
                Job job = render(
                        benchmark.getSpec(),
                        request,
                        snapshot.flatMap(CampaignSnapshot::borrowed),
                        archive.poolMetadata(i),
                        started);
                snapshot.ifPresent(taken -> OwnWorkPod.add(job, taken, archive.snapshotName()));
                applier.createIfAbsent(job, Optional.empty(), BenchmarkNode.BENCHMARK_LABEL);
            } else if (!(next.get(i) instanceof Stage.Started)) {
                jobs.get(i).ifPresent(job -> client.resource(job).delete());
            }
        }
        BenchmarkProgress standing = BenchmarkProgress.of(roster, next, states);
        return BenchmarkStatus.of(
                benchmark, standing, standing.finished() ? archive.storeReport(report(benchmark, standing)) : null);
    }

    private static boolean failed(Stage stage) {
        return stage instanceof Stage.Finished finished
                && Judgement.of(finished.results().get(0)).verdict() == Verdict.Failed;
    }

    private List<BenchmarkNode> hosts(Site site) {
        return site.nodes().stream()
                .flatMap(view -> fleet.node(view.name()).stream()
                        .map(node -> new BenchmarkNode(
                                view,
                                Objects.requireNonNullElse(
                                        node.getStatus().getNodeInfo().getKernelVersion(), ""))))
                .toList();
    }

    private static Optional<Job> job(
            HugePageBenchmark benchmark, Context<HugePageBenchmark> context, ObjectMeta metadata) {
        return context.getSecondaryResourcesAsStream(Job.class)
                .filter(job -> job.getMetadata().getName().equals(metadata.getName()))
                .filter(job -> job.hasOwnerReferenceFor(benchmark) && !job.isMarkedForDeletion())
                .findFirst();
    }

    private Job render(
            HugePageBenchmarkSpec spec,
            BenchmarkRequest request,
            Optional<Borrowed> borrowed,
            ObjectMeta metadata,
            Stage.Started started) {
        return BenchmarkJob.render(
                metadata,
                Objects.requireNonNullElse(
                        spec.image(), borrowed.map(Borrowed::image).orElse(config.postgresImage())),
                borrowed.filter(any -> spec.imagePullSecrets() == null)
                        .map(Borrowed::pullSecrets)
                        .orElseGet(() -> config.pullSecretsOf(spec.imagePullSecrets())),
                started.node(),
                started.choice(),
                request.volume(),
                borrowed.map(Borrowed::ids).orElse(RunAs.usual(config.openShift())));
    }

    private static String report(HugePageBenchmark benchmark, BenchmarkProgress standing) {
        return BenchmarkReport.html(
                benchmark.getMetadata().getName(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                standing.results());
    }
}
