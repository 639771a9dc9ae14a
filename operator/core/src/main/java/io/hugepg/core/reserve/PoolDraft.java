package io.hugepg.core.reserve;

import io.hugepg.core.memory.PageSize;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ledger of the pools while a pass changes it. */
final class PoolDraft {
    private static final Duration FIRST_PAUSE = Duration.ofMinutes(2);
    private static final int MOST_DOUBLINGS = 7;

    final PoolSnapshot seen;
    final long now;
    final Map<String, List<Problem>> refusals;
    final Map<String, Allotment> allotments = new TreeMap<>();
    final List<PoolPlan.Notice> notices = new ArrayList<>();

    @Nullable
    NodeChange change;

    PoolLedger.@Nullable Halt halt;

    private final Map<String, PoolLedger.Entry> entries;

    PoolDraft(PoolSnapshot seen) {
        PoolAssignment assignment = PoolAssignment.of(seen);
        Set<String> nodes = seen.nodes().stream().map(PoolNode::name).collect(Collectors.toSet());
        this.seen = seen;
        this.now = seen.now().getEpochSecond();
        this.refusals = assignment.refusals();
        this.change = seen.ledger().change();
        this.halt = seen.ledger().halt();
        this.entries = new TreeMap<>(seen.ledger().entries());
        entries.values().removeIf(entry -> !nodes.contains(entry.node()));
        // Nobody watches a refused pool's pages, so they are not known to be idle.
        entries.replaceAll((key, entry) -> entry.withIdle(null));
        assignment
                .allotments()
                .values()
                .forEach(allotment -> update(allotment, allotment.entry().withIdle(allotment.idle(now))));
    }

    Optional<PoolNode> node(String name) {
        return seen.nodes().stream().filter(node -> node.name().equals(name)).findFirst();
    }

    /** A pool may be refused in the middle of a change, which must still be brought to a safe end. */
    Allotment allotment(PoolNode node, PageSize size) {
        String key = PoolLedger.Entry.key(node.name(), size);
        return Optional.ofNullable(allotments.get(key))
                .orElseGet(() -> Allotment.of(
                        node,
                        Optional.empty(),
                        entries.getOrDefault(key, new PoolLedger.Entry(node.name(), size, "", "", 0, null, null)),
                        List.of()));
    }

    Allotment update(Allotment allotment, PoolLedger.Entry entry) {
        String key = PoolLedger.Entry.key(entry.node(), entry.size());
        entries.put(key, entry);
        if (allotment.pool().isPresent() || !refusals.containsKey(entry.pool())) {
            allotments.put(key, allotment.with(entry));
        }
        return allotment.with(entry);
    }

    void forget(Allotment allotment) {
        String key = PoolLedger.Entry.key(allotment.node().name(), allotment.size());
        entries.remove(key);
        allotments.remove(key);
    }

    /** Leaves the node alone for a time that doubles with each setback in a row. */
    void setBack(Allotment allotment, ResizeDecision.Refuse why) {
        PoolLedger.Setback last = allotment.entry().setback();
        int count = last != null && last.attempt().equals(allotment.attempt()) ? last.count() + 1 : 1;
        long until = now + (FIRST_PAUSE.toSeconds() << Math.min(count - 1, MOST_DOUBLINGS));
        update(
                allotment,
                allotment
                        .entry()
                        .withSetback(new PoolLedger.Setback(
                                why.reason(), why.message(), allotment.attempt(), count, until)));
        if (count == 1) {
            notices.add(new PoolPlan.Notice(
                    allotment.entry().pool(),
                    true,
                    why.reason(),
                    allotment.node().name() + ": " + why.message()));
        }
    }

    void halt(Allotment allotment, String cause, boolean unsettled) {
        change = null;
        halt = new PoolLedger.Halt(
                allotment.node().name(),
                allotment.size(),
                cause,
                unsettled,
                seen.pools().stream().collect(Collectors.toMap(DeclaredPool::name, DeclaredPool::token)));
        notices.add(new PoolPlan.Notice(
                allotment.entry().pool(),
                true,
                Reason.PoolHalted,
                allotment.node().name() + ": " + cause));
    }

    PoolLedger ledger() {
        return new PoolLedger(Map.copyOf(entries), change, halt);
    }
}
