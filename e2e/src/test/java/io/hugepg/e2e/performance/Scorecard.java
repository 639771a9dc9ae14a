package io.hugepg.e2e.performance;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The results as Markdown: the table, then every round. */
final class Scorecard {
    private Scorecard() {}

    static String of(List<Comparison> results) {
        StringBuilder text = new StringBuilder("""
                | Measure | Ours | Baseline | Ratio | 95% interval | Rounds | Target | Result |
                |---|---|---|---|---|---|---|---|
                """);
        results.forEach(result -> text.append(line(result)));
        text.append("\nEach round, as ours / baseline:\n\n");
        results.forEach(result -> text.append(rounds(result)));
        return text.toString();
    }

    private static String line(Comparison result) {
        Comparison.Ratio ratio = result.ratio();
        return String.format(
                Locale.ROOT,
                "| %s | %s %s | %s %s | %.3f× | %s | %d | %s | %s |\n",
                result.measure(),
                number(Round.mean(result.rounds()).ours()),
                result.unit(),
                number(Round.mean(result.rounds()).baseline()),
                result.unit(),
                ratio.value(),
                Double.isFinite(ratio.high())
                        ? String.format(Locale.ROOT, "%.3f–%.3f", ratio.low(), ratio.high())
                        : "none",
                result.rounds().size(),
                result.target().text(),
                result.target().verdict(ratio));
    }

    private static String rounds(Comparison result) {
        String pairs = result.rounds().stream()
                .map(round -> number(round.ours()) + " / " + number(round.baseline()))
                .collect(Collectors.joining("; "));
        return "- %s: %s. %s"
                        .formatted(result.measure(), pairs, result.remark())
                        .strip() + "\n";
    }

    static String number(double value) {
        return String.format(Locale.ROOT, value < 100 ? "%.2f" : "%,.0f", value);
    }
}
