package io.hugepg.core.label;

import java.util.List;
import java.util.Map;

/** One match expression of a Kubernetes selector. */
public record LabelRule(String key, Operator operator, List<String> values) {
    /** Stands for an absent label selector, which selects nothing. */
    public static final LabelRule NEVER = new LabelRule("", Operator.In, List.of());

    public LabelRule {
        values = List.copyOf(values);
    }

    public static LabelRule equal(String key, String value) {
        return new LabelRule(key, Operator.In, List.of(value));
    }

    public boolean matches(Map<String, String> labels) {
        String value = labels.get(key);
        return switch (operator) {
            case In -> value != null && values.contains(value);
            case NotIn -> value == null || !values.contains(value);
            case Exists -> value != null;
            case DoesNotExist -> value == null;
            case Gt -> value != null && compare(value) > 0;
            case Lt -> value != null && compare(value) < 0;
        };
    }

    public static boolean allMatch(List<LabelRule> rules, Map<String, String> labels) {
        for (LabelRule rule : rules) {
            if (!rule.matches(labels)) {
                return false;
            }
        }
        return true;
    }

    /** Zero when either side is no integer: such a label is neither greater nor less. */
    private int compare(String value) {
        try {
            return values.size() == 1 ? Long.compare(Long.parseLong(value), Long.parseLong(values.get(0))) : 0;
        } catch (NumberFormatException notAnInteger) {
            return 0;
        }
    }

    /** Spelt as in the Kubernetes API. */
    public enum Operator {
        In,
        NotIn,
        Exists,
        DoesNotExist,
        Gt,
        Lt
    }
}
