package io.hugepg.core.placement;

import io.hugepg.core.label.LabelRule;
import java.util.List;
import java.util.Map;

/** Required node affinity, of a pod or a volume. A node must match one of the terms; with none, no node does. */
public record NodeSelector(List<Term> terms) {
    public static final NodeSelector ANY = new NodeSelector(List.of(new Term(List.of(), List.of())));
    private static final String NAME_FIELD = "metadata.name";

    public NodeSelector {
        terms = List.copyOf(terms);
    }

    public static NodeSelector named(String node) {
        return new NodeSelector(List.of(new Term(List.of(), List.of(LabelRule.equal(NAME_FIELD, node)))));
    }

    public static NodeSelector of(LabelRule... labels) {
        return new NodeSelector(List.of(new Term(List.of(labels), List.of())));
    }

    public boolean matches(NodeView node) {
        for (Term term : terms) {
            if (LabelRule.allMatch(term.labels(), node.labels())
                    && (term.fields().isEmpty()
                            || LabelRule.allMatch(term.fields(), Map.of(NAME_FIELD, node.name())))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a node that does not exist yet could match: true of a zonal disk, false of a local one. */
    public boolean admitsNewNodes() {
        return terms.stream()
                .anyMatch(term -> term.fields().isEmpty()
                        && term.labels().stream()
                                .allMatch(rule -> rule.key().contains("zone")
                                        || rule.key().contains("region")));
    }

    /** Rules that must all hold. */
    public record Term(List<LabelRule> labels, List<LabelRule> fields) {
        public Term {
            labels = List.copyOf(labels);
            fields = List.copyOf(fields);
        }
    }
}
