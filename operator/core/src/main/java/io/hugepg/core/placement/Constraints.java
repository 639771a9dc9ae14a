package io.hugepg.core.placement;

import io.hugepg.core.label.NodeRule;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where a pod may run: the user's hard scheduling rules, and the operator's.
 *
 * @param near required pod affinity
 * @param apart required pod anti-affinity
 * @param scope what selects the quotas that apply
 */
public record Constraints(
        Map<String, String> nodeSelector,
        List<Toleration> tolerations,
        NodeSelector nodeAffinity,
        List<PodTerm> near,
        List<PodTerm> apart,
        List<Spread> spread,
        Quota.Scope scope,
        List<NodeRule> rules) {
    public static final Constraints NONE = new Constraints(
            Map.of(), List.of(), NodeSelector.ANY, List.of(), List.of(), List.of(), Quota.Scope.PLAIN, List.of());

    /** For a pod whose tolerations are not known. */
    public static final Constraints TOLERANT = NONE.tolerating(List.of(""));

    public Constraints {
        nodeSelector = Collections.unmodifiableMap(new TreeMap<>(nodeSelector));
        tolerations = List.copyOf(tolerations);
        near = List.copyOf(near);
        apart = List.copyOf(apart);
        spread = List.copyOf(spread);
        rules = List.copyOf(rules);
    }

    /** Adds to the rules that are present. */
    public Constraints withRules(List<NodeRule> more) {
        List<NodeRule> all = Stream.concat(rules.stream(), more.stream()).toList();
        return new Constraints(nodeSelector, tolerations, nodeAffinity, near, apart, spread, scope, all);
    }

    Constraints tolerating(List<String> keys) {
        List<Toleration> all = Stream.concat(
                        tolerations.stream(), keys.stream().map(key -> new Toleration(key, true, "", "")))
                .toList();
        return new Constraints(nodeSelector, all, nodeAffinity, near, apart, spread, scope, rules);
    }

    /** Whether the user's node selector and node affinity admit the node. */
    public boolean selects(NodeView node) {
        for (Map.Entry<String, String> label : nodeSelector.entrySet()) {
            if (!label.getValue().equals(node.labels().get(label.getKey()))) {
                return false;
            }
        }
        return nodeAffinity.matches(node);
    }

    /** The first of the operator's rules that excludes the node. */
    public Optional<NodeRule> brokenRule(NodeView node) {
        for (NodeRule rule : rules) {
            if (!rule.match().matches(node.labels())) {
                return Optional.of(rule);
            }
        }
        return Optional.empty();
    }

    /** The first taint that keeps the pod off the node. */
    public Optional<Taint> untolerated(NodeView node) {
        for (Taint taint : node.taints()) {
            if (taint.repels() && !tolerates(taint)) {
                return Optional.of(taint);
            }
        }
        return Optional.empty();
    }

    boolean tolerates(Taint taint) {
        return tolerations.stream().anyMatch(toleration -> toleration.tolerates(taint));
    }
}
