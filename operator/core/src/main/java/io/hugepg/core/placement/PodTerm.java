package io.hugepg.core.placement;

import io.hugepg.core.label.LabelRule;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One term of required pod affinity or anti-affinity.
 *
 * @param namespaces those named; with none and no {@code namespaceSelectors}, the owner's own
 * @param namespaceSelectors the term's namespace selector, if it has one
 * @param sameKeys {@code matchLabelKeys}
 * @param otherKeys {@code mismatchLabelKeys}
 */
public record PodTerm(
        String topologyKey,
        List<LabelRule> selector,
        List<String> namespaces,
        List<List<LabelRule>> namespaceSelectors,
        List<String> sameKeys,
        List<String> otherKeys) {
    private static final String NAMESPACE_NAME = "kubernetes.io/metadata.name";

    public PodTerm {
        selector = List.copyOf(selector);
        namespaces = List.copyOf(namespaces);
        namespaceSelectors = List.copyOf(namespaceSelectors);
        sameKeys = List.copyOf(sameKeys);
        otherKeys = List.copyOf(otherKeys);
    }

    /** A term over the pods of the owner's namespace. */
    public static PodTerm of(String topologyKey, LabelRule... selector) {
        return new PodTerm(topologyKey, List.of(selector), List.of(), List.of(), List.of(), List.of());
    }

    boolean local() {
        return namespaces.isEmpty() && namespaceSelectors.isEmpty();
    }

    boolean selects(PodView owner, PodView pod) {
        return covers(owner.namespace(), pod.namespace())
                && LabelRule.allMatch(selector, pod.labels())
                && sameKeys.stream().noneMatch(key -> owner.labels().containsKey(key) && !agree(key, owner, pod))
                && otherKeys.stream().noneMatch(key -> owner.labels().containsKey(key) && agree(key, owner, pod));
    }

    private static boolean agree(String key, PodView one, PodView other) {
        return Objects.equals(one.labels().get(key), other.labels().get(key));
    }

    /** Of a namespace's labels only its name is known, so a rule on any other is taken to hold. */
    private boolean covers(String own, String namespace) {
        if (local()) {
            return own.equals(namespace);
        }
        return namespaces.contains(namespace)
                || namespaceSelectors.stream()
                        .anyMatch(rules -> rules.stream()
                                .filter(rule -> rule.key().equals(NAMESPACE_NAME))
                                .allMatch(rule -> rule.matches(Map.of(NAMESPACE_NAME, namespace))));
    }
}
