package io.hugepg.core.reserve;

import io.hugepg.core.memory.HugePages;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Moves the change of one node through its phases. */
final class NodeChanges {
    /** A pod that the scheduler placed just before the taint shows up within this time. */
    private static final Duration SETTLING = Duration.ofSeconds(5);

    /** A cluster that is suspended never tightens its budget. */
    private static final Duration BUDGETS = Duration.ofSeconds(30);

    /** Long enough to pull the agent's image. */
    private static final Duration INSPECTION = Duration.ofMinutes(3);

    /** The agent waits two minutes for each of two restarts, and the kernel needs time for a large pool. */
    static final Duration RESIZE = Duration.ofMinutes(10);

    private static final int MOST_INTERRUPTIONS = 3;

    private final PoolDraft draft;
    private final NodeChange change;
    private final PoolNode node;
    private final Allotment allotment;
    private final Optional<AgentRun> run;

    private NodeChanges(PoolDraft draft, NodeChange change, PoolNode node) {
        this.draft = draft;
        this.change = change;
        this.node = node;
        this.allotment = draft.allotment(node, change.size());
        this.run = change.order()
                .flatMap(order -> draft.seen.agent().filter(found -> found.id().equals(order.id())));
    }

    static void advance(PoolDraft draft, NodeChange change) {
        draft.node(change.node())
                .ifPresentOrElse(node -> new NodeChanges(draft, change, node).advance(), () -> draft.change = null);
    }

    private void advance() {
        if (!node.bootId().equals(change.bootId())) {
            // Its kubelet has read the pool anew.
            draft.change = null;
            return;
        }
        switch (change.phase()) {
            case Inspecting -> inspecting();
            case Fencing -> fencing();
            case Resizing -> resizing();
            case Advertising -> advertising();
        }
    }

    private void inspecting() {
        if (run.orElse(null) instanceof AgentRun.Reported reported) {
            Allotment known = draft.update(allotment, allotment.entry().after(reported.report(), node.bootId()));
            decide(
                    known,
                    reported.report(),
                    resize -> change.then(NodeChange.Phase.Fencing, draft.now, reported.report(), null));
        } else if (run.orElse(null) instanceof AgentRun.Failed failed) {
            failed(failed.cause());
        } else if (lasted(INSPECTION)) {
            failed("its pod did not finish in " + INSPECTION.toMinutes() + " minutes");
        }
    }

    /** Decides again, as pods may have come since the inspection. */
    private void fencing() {
        if (!node.view().resizing()) {
            if (lasted(INSPECTION)) {
                failed("the operator could not taint the node, and its log says why");
            }
            return;
        }
        // The time counts from when the taint was first seen.
        if (change.resize() == null) {
            decide(allotment, report(), resize -> change.then(NodeChange.Phase.Fencing, draft.now, report(), resize));
        } else if (lasted(draft.seen.primaryEvictable() ? BUDGETS : SETTLING)) {
            decide(allotment, report(), resize -> change.then(NodeChange.Phase.Resizing, draft.now, null, resize));
        }
    }

    private void decide(Allotment known, AgentReport report, Function<AgentOrder.Resize, NodeChange> next) {
        ResizeDecision decision = ResizeDecision.of(known, report, change, draft.seen.residents(), draft.now);
        if (decision instanceof ResizeDecision.Go go) {
            draft.change = next.apply(go.resize());
        } else if (decision instanceof ResizeDecision.Refuse refusal) {
            draft.change = null;
            draft.setBack(known, refusal);
        } else {
            finish(known);
        }
    }

    private void resizing() {
        if (run.orElse(null) instanceof AgentRun.Reported reported) {
            resized(reported.report());
        } else if (run.orElse(null) instanceof AgentRun.Failed failed) {
            interrupted(failed.cause());
        } else if (lasted(RESIZE)) {
            draft.halt(
                    allotment,
                    "The agent did not report in " + RESIZE.toMinutes() + " minutes, so the kubelet may be down.",
                    true);
        }
    }

    private void resized(AgentReport report) {
        Allotment known = draft.update(allotment, allotment.entry().after(report, node.bootId()));
        switch (report.result()) {
            case RESIZED ->
                draft.change = change.then(NodeChange.Phase.Advertising, draft.now, report, change.resize());
            case INSPECTED -> interrupted("the pool or the kubelet changed under it");
            case DENIED -> {
                draft.change = null;
                draft.setBack(known, ResizeDecision.partial(change.size(), report.granted(), target()));
            }
            case RESTORED ->
                draft.halt(
                        known,
                        "The kubelet did not come back on " + new HugePages(change.size(), report.granted())
                                + ", so the old pool was restored.",
                        false);
            case LOST ->
                draft.halt(known, "The kubelet came back on neither the new pool nor the old one in time.", true);
        }
    }

    private void advertising() {
        if (node.view().ready() && report().agreesWith(allotment.has())) {
            draft.notices.add(new PoolPlan.Notice(
                    allotment.entry().pool(),
                    false,
                    Occurrence.PoolResized,
                    node.name() + " now has " + new HugePages(change.size(), allotment.has()) + "."));
            if (allotment.has() < target()) {
                draft.change = null;
                draft.setBack(allotment, ResizeDecision.partial(change.size(), allotment.has(), target()));
            } else {
                finish(allotment);
            }
        } else if (lasted(INSPECTION)) {
            draft.halt(
                    allotment,
                    "The kubelet has restarted, but is not ready with " + new HugePages(change.size(), report().pages())
                            + ".",
                    true);
        }
    }

    /** Pages that stay, because something maps them, count as idle from now. */
    private void finish(Allotment known) {
        draft.change = null;
        boolean released = known.releaseDue(draft.now);
        if (released && known.pool().isEmpty()) {
            draft.forget(known);
        } else {
            PoolLedger.Entry entry = known.entry().withSetback(null);
            draft.update(known, released ? entry.withIdle(null) : entry);
        }
    }

    private void failed(String cause) {
        if (change.interruptions() > 0) {
            interrupted(cause);
        } else {
            draft.change = null;
            draft.setBack(allotment, new ResizeDecision.Refuse(Reason.AgentFailed, "The agent failed: " + cause + "."));
        }
    }

    private void interrupted(String cause) {
        if (change.interruptions() >= MOST_INTERRUPTIONS) {
            draft.halt(allotment, "The agent keeps failing: " + cause + ".", true);
        } else {
            draft.change = NodeChange.begin(node, change.size(), change.interruptions() + 1, draft.now);
        }
    }

    private AgentReport report() {
        return Objects.requireNonNull(change.report());
    }

    private long target() {
        return Objects.requireNonNull(change.resize()).target();
    }

    private boolean lasted(Duration time) {
        return draft.now - change.since() >= time.toSeconds();
    }
}
