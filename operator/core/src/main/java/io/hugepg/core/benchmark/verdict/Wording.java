package io.hugepg.core.benchmark.verdict;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Pieces of the explanations. */
final class Wording {
    private Wording() {}

    static String percent(double share) {
        return String.format(Locale.ROOT, "%.0f%%", 100 * share);
    }

    /** A threshold as its user wrote it. */
    static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String clause(String sentence) {
        String text = sentence.strip();
        return text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
    }

    static String sentence(List<String> clauses) {
        String text = String.join("; ", clauses);
        return Character.toUpperCase(text.charAt(0)) + text.substring(1) + ".";
    }
}
