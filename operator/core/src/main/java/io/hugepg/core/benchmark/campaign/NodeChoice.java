package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.method.Choice;
import io.hugepg.core.benchmark.method.Methods;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.Demand;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.placement.Headroom;
import io.hugepg.core.placement.HelperResources;
import io.hugepg.core.placement.NewClaim;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.placement.Placement;
import io.hugepg.core.placement.Shortage;
import io.hugepg.core.placement.Site;
import io.hugepg.core.spec.ClusterSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the node of a pool on which to measure it. */
final class NodeChoice {
    private static final int MOST_POOLS_NAMED = 10;
    private static final String CAPPED =
            " A LimitRange of this namespace allows a pod less than the node has free: raising its maximum may do.";

    /** No database first; then the buffers of the pool's other kernels; then the most page sizes; then the quietest. */
    private static final Comparator<Offer> BEST = Comparator.comparing(
                    (Offer offer) -> offer.host().holdsDatabase())
            .thenComparing(offer -> !offer.matching())
            .thenComparing(offer -> -offer.choice().method().hugePages().size())
            .thenComparing(offer -> -offer.host().node().free("cpu"));

    private record Offer(BenchmarkNode host, Choice.Feasible choice, boolean matching) {}

    private NodeChoice() {}

    static Stage start(
            BenchmarkRequest request,
            Roster.Pool pool,
            Optional<Bytes> firstBuffers,
            Site site,
            List<BenchmarkNode> hosts,
            Consumer<PageWant> wants) {
        if (pool.kernel() == null) {
            String known = Roster.all(request, hosts).stream()
                    .limit(MOST_POOLS_NAMED)
                    .map(Roster.Pool::name)
                    .collect(Collectors.joining(", "));
            return Campaign.failed(
                    pool.name(), "spec.pools names it, but no node is in it. Pools include: " + known + ".");
        }
        List<BenchmarkNode> open = hosts.stream()
                .filter(host -> pool.includes(host, request) && host.open())
                .toList();
        if (open.isEmpty()) {
            return skipped(pool, "None of its nodes is ready and uncordoned.");
        }
        List<BenchmarkNode> tolerable =
                open.stream().filter(host -> host.barrier().isEmpty()).toList();
        if (tolerable.isEmpty()) {
            return skipped(
                    pool,
                    "Each of its ready nodes has a taint that a benchmark does not tolerate, such as "
                            + open.get(0).barrier().orElseThrow() + ". Clear it from one node, or add a node.");
        }
        List<BenchmarkNode> allowed = tolerable.stream()
                .filter(host -> request.allowDatabaseNodes() || !host.holdsDatabase())
                .toList();
        if (allowed.isEmpty()) {
            return skipped(
                    pool,
                    "Each of its nodes runs a database, which the benchmark would slow. Add a node, or set spec.allowDatabaseNodes.");
        }
        List<BenchmarkNode> idle =
                allowed.stream().filter(host -> !host.beingMeasured()).toList();
        return idle.isEmpty() ? new Stage.Waiting() : choose(request, pool, firstBuffers, site, idle, wants);
    }

    private static Stage choose(
            BenchmarkRequest request,
            Roster.Pool pool,
            Optional<Bytes> firstBuffers,
            Site site,
            List<BenchmarkNode> hosts,
            Consumer<PageWant> wants) {
        List<Offer> offers = new ArrayList<>();
        String refusal = "";
        for (BenchmarkNode host : hosts) {
            Optional<Bytes> volume = request.volume().map(ClusterSpec.Storage::size);
            NodeView grown = Headroom.forBenchmark(host.node());
            NodeView allowed = Methods.within(site.limits(), grown);
            Choice choice = Methods.choose(request.profile(), request.overrides(), allowed, volume);
            if (choice instanceof Choice.Feasible own) {
                Optional<Choice.Feasible> matching = firstBuffers.flatMap(
                        buffers -> Methods.resize(own.method(), request.overrides(), buffers, allowed, volume));
                offers.add(new Offer(host, matching.orElse(own), matching.isPresent()));
            } else if (refusal.isEmpty()) {
                refusal = ((Choice.Refused) choice).why() + (allowed.equals(grown) ? "" : CAPPED);
            }
        }
        if (offers.isEmpty()) {
            return skipped(pool, refusal);
        }
        Offer best = Collections.min(offers, BEST);
        NodeView node = best.host().node();
        Choice.Feasible fitted = new Choice.Feasible(
                best.choice().method(), HelperResources.fit(best.choice().footprint(), site.limits()));
        Demand demand = new Demand(
                "the benchmark",
                Map.of(),
                fitted.footprint(),
                Constraints.TOLERANT,
                NodeSelector.named(node.name()),
                request.volume().map(volume -> new NewClaim(volume.size(), volume.storageClass())));
        Placement.Outcome outcome = Placement.plan(site, List.of(demand));
        if (node.resizing()
                || (outcome.fit() instanceof Fit.Short && outcome.fit().withinReach())) {
            outcome.wants().forEach(wants);
            return new Stage.Waiting();
        }
        if (outcome.fit() instanceof Fit.Short lacking && lacking.shortage() instanceof Shortage.Refused refused) {
            return Campaign.failed(pool.name(), refused.explain(Optional.empty()));
        }
        NodeView bare =
                new NodeView(node.name(), node.labels(), node.taints(), false, true, node.allocatable(), List.of());
        return new Stage.Started(bare, fitted, false);
    }

    private static Stage skipped(Roster.Pool pool, String why) {
        return new Stage.Finished(new PoolResult.Skipped(pool.name(), why));
    }
}
