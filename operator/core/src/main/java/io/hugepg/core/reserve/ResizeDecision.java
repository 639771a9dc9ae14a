package io.hugepg.core.reserve;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.pool.Linux;
import io.hugepg.core.status.Reason;
import java.util.Map;
import java.util.Optional;

/** What to do with a node, once the agent has looked at it. */
sealed interface ResizeDecision {
    /** Pods may use more than they request, so the kernel keeps this much beside the pool. */
    Bytes MARGIN = Bytes.mebi(256);

    record Leave() implements ResizeDecision {}

    record Refuse(Reason reason, String message) implements ResizeDecision {}

    record Go(AgentOrder.Resize resize) implements ResizeDecision {}

    static ResizeDecision of(
            Allotment allotment, AgentReport report, NodeChange change, Map<String, Constraints> residents, long now) {
        // After a resize that was cut short, the kubelet must end up agreeing with the kernel.
        boolean unsettled = change.interruptions() > 0;
        Optional<String> unsupported = report.unsupported();
        if (unsupported.isPresent()) {
            return new Refuse(Reason.NodeUnsupported, unsupported.get());
        }
        long found = report.pages();
        // What is mapped without a request comes on top of the demand, part of which may not be mapped yet.
        long unrequested = Math.max(
                0,
                report.mapped() - Math.min(change.requested(), allotment.node().requested(change.size())));
        long floor = Math.max(report.base(), unrequested + allotment.demand());
        PoolLedger.Idle idle = allotment.entry().idle();
        long keep = idle != null && allotment.releaseDue(now) ? idle.peak() : unsettled ? allotment.has() : found;
        long target =
                Math.max(allotment.wanted(), Math.min(found, Math.max(floor, Math.max(keep, allotment.needed()))));
        long has = allotment.has();
        if (found < has && !unsettled && !allotment.releaseDue(now)) {
            // Someone has shrunk the pool under its kubelet.
            target = Math.max(target, Math.min(has, allotment.ceiling()));
        }
        boolean mustAgree = unsettled && !report.agreesWith(has);
        Optional<Refuse> obstacle = target == has ? Optional.empty() : misplaced(allotment.node(), residents);
        obstacle = obstacle.isPresent() ? obstacle : shortage(allotment, report, target);
        if (obstacle.isPresent() && mustAgree) {
            target = Math.min(found, Math.max(floor, has));
        }
        if (target == found && !mustAgree && (found == has || allotment.wanted() <= has)) {
            return allotment.markedShort()
                    ? new Refuse(
                            Reason.PagesHeld,
                            "Its advertised pages are not all free. kubectl get hpn -o wide gives the fix.")
                    : new Leave();
        }
        if (obstacle.isPresent() && !mustAgree) {
            return obstacle.get();
        }
        // Part of what an instance needs is of no use to it, and would only be given back.
        long least = allotment.fixed().isPresent() ? Math.min(target, Math.max(found + 1, has)) : target;
        return new Go(
                new AgentOrder.Resize(found, target, mustAgree ? Math.min(target, found) : least, report.base(), has));
    }

    /** A kubelet that starts ends the pods that no longer select its node. */
    private static Optional<Refuse> misplaced(PoolNode node, Map<String, Constraints> residents) {
        return residents.entrySet().stream()
                .filter(pod -> !pod.getValue().selects(node.view()))
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst()
                .map(
                        pod -> new Refuse(
                                Reason.PodMisplaced,
                                "A restart of its kubelet would end the pod " + pod
                                        + ", whose node selector or affinity no longer matches the node. Move the pod, or correct the node's labels."));
    }

    private static Optional<Refuse> shortage(Allotment allotment, AgentReport report, long target) {
        if (!allotment.memoryAllows(target)) {
            return Optional.of(requested(allotment, target));
        }
        long growth = (target - report.pages()) * allotment.size().bytes();
        return growth > 0 && growth + MARGIN.value() > report.available()
                ? Optional.of(new Refuse(
                        Reason.MemoryInUse,
                        "The pool needs " + (growth >> 20) + "Mi more, and the kernel has " + (report.available() >> 20)
                                + "Mi available, of which " + MARGIN
                                + " must stay. Move pods that use more than they request."))
                : Optional.empty();
    }

    static Refuse requested(Allotment allotment, long target) {
        return new Refuse(
                Reason.MemoryInUse,
                "The pool needs "
                        + (((target - allotment.has()) * allotment.size().bytes()) >> 20)
                        + "Mi more, and pods request all but "
                        + (allotment.node().spare() >> 20) + "Mi of the memory. Move some, or ask for fewer pages.");
    }

    static Refuse partial(PageSize size, long granted, long target) {
        return new Refuse(
                Reason.PartialGrant,
                "The kernel found " + granted + " of " + new HugePages(size, target)
                        + ", as its memory is fragmented. Add " + Linux.arguments(new HugePages(size, target))
                        + " to the kernel's command line, and reboot.");
    }
}
