package io.hugepg.core.reserve;

import io.hugepg.core.label.NodeLabels;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Plans one pass over all HugePagePools. Whatever happens between passes:
 *
 * <ul>
 *   <li>one node at most is changed at a time, and none after a kubelet has not come back ({@link NodeChanges});
 *   <li>no pool shrinks below what is requested, mapped or wanted, or below what it had before an agent came, and none
 *       grows past its ceiling or into memory that pods request ({@link ResizeDecision}, {@link Allotment});
 *   <li>a node takes no new pod while its kubelet and its kernel disagree.
 * </ul>
 */
public final class PoolPlanner {
    private PoolPlanner() {}

    public static PoolPlan plan(PoolSnapshot seen) {
        PoolDraft draft = new PoolDraft(seen);
        if (!seen.enabled()) {
            return new PoolPlan(
                    seen.ledger(),
                    Map.of(),
                    Optional.empty(),
                    Optional.empty(),
                    true,
                    PoolStatus.all(draft),
                    List.of());
        }
        // After a lost ledger, an agent may still be restarting a kubelet.
        boolean stranger = draft.change == null
                && draft.halt == null
                && seen.agent().orElse(null) instanceof AgentRun.Running running
                && running.age().compareTo(NodeChanges.RESIZE) < 0;
        if (draft.halt != null) {
            reviewHalt(draft, draft.halt);
        } else if (draft.change != null) {
            NodeChanges.advance(draft, draft.change);
        } else if (!stranger) {
            begin(draft);
        }
        Optional<NodeChange> change = Optional.ofNullable(draft.change);
        Optional<String> fenced = change.filter(NodeChange::fenced)
                .map(NodeChange::node)
                .or(() -> Optional.ofNullable(draft.halt)
                        .filter(PoolLedger.Halt::unsettled)
                        .map(PoolLedger.Halt::node))
                .or(() -> stranger ? tainted(draft).map(PoolNode::name) : Optional.empty());
        return new PoolPlan(
                draft.ledger(),
                labels(draft),
                fenced,
                change.flatMap(NodeChange::order),
                stranger,
                PoolStatus.all(draft),
                List.copyOf(draft.notices));
    }

    /** The halt ends when its node is ready or gone, and a pool has a new token or none is left. */
    private static void reviewHalt(PoolDraft draft, PoolLedger.Halt halt) {
        Optional<PoolNode> node = draft.node(halt.node());
        boolean asked = draft.seen.pools().stream()
                .anyMatch(pool -> !pool.token().isEmpty()
                        && !pool.token().equals(halt.tokens().get(pool.name())));
        if (node.stream().allMatch(found -> found.view().ready())
                && (asked || draft.seen.pools().isEmpty())) {
            draft.halt = null;
            if (!asked) {
                List.copyOf(draft.allotments.values()).forEach(draft::forget);
            }
            node.filter(any -> halt.unsettled())
                    .ifPresent(found -> draft.change = NodeChange.begin(found, halt.size(), 1, draft.now));
        }
    }

    /** Growth comes first, then releases, then a look at each node that is new or in doubt. */
    private static void begin(PoolDraft draft) {
        List.copyOf(draft.allotments.values()).stream()
                .filter(allotment ->
                        allotment.pool().isEmpty() && allotment.entry().idle() == null)
                .forEach(draft::forget);
        // A taint on a node that was never inspected is all that is left of a change whose ledger was lost.
        Optional<NodeChange> unfinished = tainted(draft)
                .flatMap(node -> draft.allotments.values().stream()
                        .filter(allotment -> allotment.node().equals(node)
                                && allotment.entry().bootId().isEmpty())
                        .findFirst())
                .map(allotment -> NodeChange.begin(allotment.node(), allotment.size(), 1, draft.now));
        List<Allotment> open = draft.allotments.values().stream()
                .filter(allotment -> allotment.node().view().ready()
                        && !allotment.node().view().draining()
                        && allotment.node().unsupported().isEmpty()
                        && allotment.setback(draft.now).isEmpty())
                .toList();
        draft.change = unfinished
                .or(() -> Stream.<Predicate<Allotment>>of(
                                allotment -> allotment.wanted() > allotment.has()
                                        && allotment.memoryAllows(allotment.wanted()),
                                allotment -> allotment.releaseDue(draft.now),
                                allotment -> !allotment
                                                .entry()
                                                .bootId()
                                                .equals(allotment.node().bootId())
                                        || allotment.markedShort()
                                        || allotment.obstacle(draft.now).isPresent())
                        .flatMap(due -> open.stream().filter(due))
                        .findFirst()
                        .map(allotment -> NodeChange.begin(allotment.node(), allotment.size(), 0, draft.now)))
                .orElse(null);
    }

    private static Optional<PoolNode> tainted(PoolDraft draft) {
        return draft.seen.nodes().stream()
                .filter(node -> node.view().taints().stream()
                        .anyMatch(taint -> taint.key().equals(NodeLabels.RESIZING)))
                .findFirst();
    }

    private static Map<String, Map<String, String>> labels(PoolDraft draft) {
        Map<String, Map<String, String>> labels = new TreeMap<>();
        draft.allotments.values().stream()
                .filter(allotment -> allotment.pool().isPresent()
                        && allotment.node().unsupported().isEmpty())
                .forEach(allotment -> labels.computeIfAbsent(allotment.node().name(), any -> new TreeMap<>())
                        .put(
                                NodeLabels.mostPages(allotment.size()),
                                Long.toString(allotment.limit(draft.now, draft.halt != null))));
        return labels;
    }
}
