package io.hugepg.core.reserve;

import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.status.Problem;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Gives each node's pages to at most one pool, and refuses the pools that cannot have theirs.
 *
 * @param refusals by pool. A refused pool changes no node, and keeps what it has.
 * @param allotments by {@link PoolLedger.Entry#key}
 */
record PoolAssignment(Map<String, List<Problem>> refusals, Map<String, Allotment> allotments) {
    static PoolAssignment of(PoolSnapshot seen) {
        Map<String, List<PageWant>> wants = seen.wants().stream().collect(Collectors.groupingBy(PageWant::node));
        Map<String, List<Problem>> refusals = new TreeMap<>();
        Map<String, String> owners = new HashMap<>();
        Map<String, Allotment> allotments = new TreeMap<>();
        List<DeclaredPool> oldestFirst = seen.pools().stream()
                .sorted(Comparator.comparing(DeclaredPool::created).thenComparing(DeclaredPool::name))
                .toList();
        for (DeclaredPool pool : oldestFirst) {
            PoolSpec spec = pool.spec().orElse(null);
            if (spec == null) {
                refusals.put(pool.name(), pool.problems());
                continue;
            }
            List<PoolNode> nodes = seen.nodes().stream()
                    .filter(node -> node.memory() > 0 && spec.selects(node.view()))
                    .toList();
            nodes.stream()
                    .flatMap(node -> problem(spec, node, owners).stream())
                    .findFirst()
                    .ifPresent(problem -> refusals.put(pool.name(), List.of(problem)));
            for (PoolNode node : nodes) {
                String key = PoolLedger.Entry.key(node.name(), spec.size());
                owners.putIfAbsent(key, pool.name());
                if (!refusals.containsKey(pool.name())) {
                    PoolLedger.Entry old = seen.ledger()
                            .entries()
                            .getOrDefault(key, new PoolLedger.Entry(node.name(), spec.size(), "", "", 0, null, null));
                    var entry = new PoolLedger.Entry(
                            node.name(),
                            spec.size(),
                            pool.name(),
                            old.bootId(),
                            old.added(),
                            old.idle(),
                            old.setback());
                    allotments.put(
                            key,
                            Allotment.of(node, Optional.of(pool), entry, wants.getOrDefault(node.name(), List.of())));
                }
            }
        }
        Map<String, PoolNode> byName = seen.nodes().stream().collect(Collectors.toMap(PoolNode::name, node -> node));
        seen.ledger().entries().forEach((key, entry) -> {
            PoolNode node = byName.get(entry.node());
            if (node != null && !owners.containsKey(key) && !refusals.containsKey(entry.pool())) {
                allotments.put(
                        key, Allotment.of(node, Optional.empty(), entry, wants.getOrDefault(node.name(), List.of())));
            }
        });
        return new PoolAssignment(refusals, allotments);
    }

    private static Optional<Problem> problem(PoolSpec spec, PoolNode node, Map<String, String> owners) {
        PageSize size = spec.size();
        String owner = owners.get(PoolLedger.Entry.key(node.name(), size));
        long ceiling = node.ceiling(size, spec.percent());
        if (owner != null) {
            return Optional.of(new Problem(
                    "spec.nodeSelector",
                    "The older HugePagePool " + owner + " has the " + size + " pages of " + node.name()
                            + ". Narrow one selector, or delete one pool."));
        }
        if (node.unsupported().isPresent()) {
            return Optional.empty();
        }
        if (!node.capacity().containsKey(size.resourceName())) {
            return Optional.of(new Problem(
                    "spec.pageSize",
                    "The kernel of " + node.name() + " has no " + size
                            + " pages. Choose a size that kubectl describe node lists, or leave that node out."));
        }
        return spec.pages().orElse(0) > ceiling
                ? Optional.of(new Problem(
                        "spec.pages",
                        spec.percent() + "% of the memory of " + node.name() + " holds " + ceiling + " × " + size
                                + " beside its other huge pages. Lower this, or raise spec.maxMemoryPercent."))
                : Optional.empty();
    }
}
