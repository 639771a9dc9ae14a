package io.hugepg.core.placement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The scheduler's pod affinity and topology spread filters, for one pod. The other pods are visited once. */
final class Neighbours {
    private static final Obstacle NOT_NEAR = ruledOut("ruled out by pod affinity", "Relax scheduling.affinity.");
    private static final Obstacle NOT_APART =
            ruledOut("ruled out by pod anti-affinity", "Add a node, or relax scheduling.affinity.");
    private static final Obstacle REPELLED =
            ruledOut("ruled out by another pod's anti-affinity", "Add a node, or move the pod that repels this one.");
    private static final Obstacle SKEWED = ruledOut(
            "ruled out by topology spread",
            "Add a node in the emptiest domain, or relax scheduling.topologySpreadConstraints.");

    private final Bookings bookings;
    private final Constraints constraints;
    private final PodView self;
    private final Domains near = new Domains();
    private final Domains apart = new Domains();
    private final Domains repelled = new Domains();
    private final List<Predicate<NodeView>> spreads = new ArrayList<>();

    Neighbours(Bookings bookings, Demand demand) {
        this.bookings = bookings;
        this.constraints = demand.constraints();
        this.self = demand.asPod(bookings.site().namespace(), "");
        candidates(constraints.near())
                .filter(this::attracts)
                .forEach(pod -> constraints.near().forEach(term -> mark(near, term, pod)));
        candidates(constraints.apart())
                .forEach(pod -> constraints.apart().stream()
                        .filter(term -> term.selects(self, pod))
                        .forEach(term -> mark(apart, term, pod)));
        bookings.repelling()
                .forEach(pod -> pod.apart().stream()
                        .filter(term -> term.selects(pod, self))
                        .forEach(term -> mark(repelled, term, pod)));
        constraints.spread().forEach(spread -> spreads.add(withinSkew(spread)));
    }

    Optional<Obstacle> obstacle(NodeView node) {
        if (!nearEnough(node)) {
            return Optional.of(NOT_NEAR);
        }
        if (apart.holdAny(node)) {
            return Optional.of(NOT_APART);
        }
        if (repelled.holdAny(node)) {
            return Optional.of(REPELLED);
        }
        return spreads.stream().allMatch(spread -> spread.test(node)) ? Optional.empty() : Optional.of(SKEWED);
    }

    private static Obstacle ruledOut(String cause, String fix) {
        return Obstacle.of(Obstacle.Kind.NEIGHBOURS, cause, fix);
    }

    private Stream<PodView> candidates(List<PodTerm> terms) {
        if (terms.isEmpty()) {
            return Stream.empty();
        }
        return terms.stream().allMatch(PodTerm::local) ? bookings.local() : bookings.everywhere();
    }

    /** The scheduler counts a pod toward affinity only if it matches every term. */
    private boolean attracts(PodView pod) {
        return constraints.near().stream().allMatch(term -> term.selects(self, pod));
    }

    private boolean nearEnough(NodeView node) {
        for (PodTerm term : constraints.near()) {
            // The first of a group of pods that attract each other may go anywhere.
            boolean first = near.values.isEmpty() && attracts(self);
            if (!node.labels().containsKey(term.topologyKey()) || !(first || near.hold(term.topologyKey(), node))) {
                return false;
            }
        }
        return true;
    }

    private void mark(Domains domains, PodTerm term, PodView pod) {
        bookings.site()
                .node(pod.node())
                .map(node -> node.labels().get(term.topologyKey()))
                .ifPresent(value -> domains.values
                        .computeIfAbsent(term.topologyKey(), key -> new HashSet<>())
                        .add(value));
    }

    private Predicate<NodeView> withinSkew(Spread spread) {
        PodTerm term = spread.pods();
        Map<String, Integer> counts = new HashMap<>();
        bookings.site().nodes().stream()
                .filter(node -> takesPart(spread, node))
                .forEach(node -> counts.put(node.labels().get(term.topologyKey()), 0));
        // Unlike an affinity term, a spread constraint with an empty selector counts no pod.
        boolean counting = !term.selector().isEmpty() || !term.sameKeys().isEmpty();
        bookings.local()
                .filter(pod -> counting && !pod.terminating() && term.selects(self, pod))
                .flatMap(pod -> bookings.site().node(pod.node()).stream())
                .filter(node -> takesPart(spread, node))
                .forEach(node -> counts.merge(node.labels().get(term.topologyKey()), 1, Integer::sum));
        int least = counts.isEmpty() || counts.size() < spread.minDomains() ? 0 : Collections.min(counts.values());
        int added = term.selects(self, self) ? 1 : 0;
        return node -> {
            String domain = node.labels().get(term.topologyKey());
            return domain != null && counts.getOrDefault(domain, 0) + added - least <= spread.maxSkew();
        };
    }

    private boolean takesPart(Spread spread, NodeView node) {
        return constraints.spread().stream()
                        .allMatch(any -> node.labels().containsKey(any.pods().topologyKey()))
                && (!spread.honoursAffinity()
                        || (constraints.selects(node)
                                && constraints.brokenRule(node).isEmpty()))
                && (!spread.honoursTaints() || constraints.untolerated(node).isEmpty());
    }

    /** Topology domains: for each key, some of its values. */
    private static final class Domains {
        final Map<String, Set<String>> values = new HashMap<>();

        boolean hold(String key, NodeView node) {
            String value = node.labels().get(key);
            return value != null && values.getOrDefault(key, Set.of()).contains(value);
        }

        boolean holdAny(NodeView node) {
            return !values.isEmpty() && values.keySet().stream().anyMatch(key -> hold(key, node));
        }
    }
}
