package io.hugepg.core.reserve;

import io.hugepg.core.memory.HugePages;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a HugePagePool reports. */
public record PoolStatus(String pool, List<Line> nodes, Progress progress) {
    /** One selected node. Counts are of pages. */
    public record Line(String name, long pages, long wanted, long added, Optional<Progress.Unsettled> state) {}

    static List<PoolStatus> all(PoolDraft draft) {
        return draft.seen.pools().stream().map(pool -> of(draft, pool)).toList();
    }

    public List<StatusCondition> conditions() {
        return StatusCondition.of(progress, "Every selected node has its pages.", "");
    }

    private static PoolStatus of(PoolDraft draft, DeclaredPool pool) {
        List<Line> lines = draft.allotments.values().stream()
                .filter(allotment -> allotment.pool().equals(Optional.of(pool)))
                .map(allotment -> new Line(
                        allotment.node().name(),
                        allotment.has(),
                        allotment.wanted(),
                        allotment.entry().added(),
                        state(draft, allotment).filter(any -> draft.seen.enabled())))
                .toList();
        return new PoolStatus(pool.name(), lines, progress(draft, pool, lines));
    }

    private static Progress progress(PoolDraft draft, DeclaredPool pool, List<Line> lines) {
        List<Problem> problems = draft.refusals.get(pool.name());
        PoolLedger.Halt halt = draft.halt;
        if (problems != null) {
            return Progress.Stalled.by(problems);
        }
        if (!draft.seen.enabled()) {
            return new Progress.Stalled(
                    Reason.AgentDisabled,
                    "No node is changed, as the chart has poolAgent.enabled: false. Set that to true, or reserve the pages with kubectl hugepg pool-config.");
        }
        if (halt != null) {
            return new Progress.Stalled(
                    Reason.PoolHalted,
                    halt.node() + ": " + halt.cause()
                            + " No pool changes any node. Read the kubelet's journal there, and once the node is ready, give the annotation "
                            + ActionAnnotations.RESTART + " a new value.");
        }
        if (lines.isEmpty()) {
            return new Progress.Blocked(
                    Reason.NoEligibleNode,
                    "spec.nodeSelector matches no node. Compare it with kubectl get nodes --show-labels.");
        }
        // Work on one node is reported ahead of a lasting problem on another.
        return Stream.of(Progress.Working.class, Progress.Stalled.class, Progress.Blocked.class)
                .flatMap(kind -> lines.stream().flatMap(line -> line.state().filter(kind::isInstance).stream()))
                .map(Progress.class::cast)
                .findFirst()
                .orElse(new Progress.Settled());
    }

    private static Optional<Progress.Unsettled> state(PoolDraft draft, Allotment allotment) {
        PoolNode node = allotment.node();
        String name = node.name() + ": ";
        NodeChange change = draft.change;
        boolean lacking = allotment.wanted() > allotment.has();
        Optional<PoolLedger.Setback> setback = allotment.obstacle(draft.now);
        if (node.unsupported().isPresent()) {
            return Optional.of(new Progress.Stalled(
                    Reason.NodeUnsupported, name + node.unsupported().get()));
        }
        if (change != null
                && change.node().equals(node.name())
                && change.size().equals(allotment.size())
                && change.fenced()) {
            AgentOrder.Resize resize = change.resize();
            boolean growing = resize == null ? lacking : resize.target() >= resize.found();
            return Optional.of(new Progress.Working(
                    growing ? Reason.PoolGrowing : Reason.PoolShrinking,
                    name
                            + switch (change.phase()) {
                                case Inspecting -> "Looking at the pool again, as its resize was cut short.";
                                case Fencing ->
                                    "Keeping new pods off it, so that its pool can " + (growing ? "grow." : "shrink.");
                                case Resizing -> "Resizing the pool, and restarting the kubelet.";
                                case Advertising -> "Waiting for the kubelet to advertise the pool.";
                            }));
        }
        if (setback.isPresent()) {
            String message = name + setback.get().message() + " The next try is at "
                    + Instant.ofEpochSecond(setback.get().until()) + ".";
            return Optional.of(
                    setback.get().reason() == Reason.NodeUnsupported
                            ? new Progress.Stalled(Reason.NodeUnsupported, message)
                            : new Progress.Blocked(setback.get().reason(), message));
        }
        if (lacking && (!node.view().ready() || node.view().draining())) {
            return Optional.of(new Progress.Blocked(
                    Reason.NodeNotReady, name + "Its pool grows once it is ready and uncordoned."));
        }
        if (lacking && !allotment.memoryAllows(allotment.wanted())) {
            return Optional.of(new Progress.Blocked(
                    Reason.MemoryInUse,
                    name
                            + ResizeDecision.requested(allotment, allotment.wanted())
                                    .message()));
        }
        return Optional.<Progress.Unsettled>of(new Progress.Working(
                        Reason.PoolGrowing,
                        name + "It is to grow to " + new HugePages(allotment.size(), allotment.wanted())
                                + ", one node at a time."))
                .filter(any -> lacking);
    }
}
