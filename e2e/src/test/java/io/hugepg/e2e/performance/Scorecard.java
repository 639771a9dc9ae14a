package io.hugepg.e2e.performance;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The results as Markdown: the table, then every round. */
final class Scorecard {
    private Scorecard() {}

    static String of(List<Comparison> results) {
        StringBuilder text = new StringBuilder("""
                | Measure | Ours | Baseline | Ratio | Range | Rounds | Target | Result |
                |---|---|---|---|---|---|---|---|
                """);
        results.forEach(result -> text.append(line(result)));
        text.append("\nEach round, as ours / baseline:\n\n");
        results.forEach(result -> text.append(rounds(result)));
        return text.toString();
    }

    private static String line(Comparison result) {
        double ratio = result.median(Round::ratio);
        double[] ratios = result.sorted(Round::ratio);
        return String.format(
                Locale.ROOT,
                "| %s | %s %s | %s %s | %.3f× | %.2f–%.2f | %d | %s | %s |\n",
                result.measure(),
                number(result.median(Round::ours)),
                result.unit(),
                number(result.median(Round::baseline)),
                result.unit(),
                ratio,
                ratios[0],
                ratios[ratios.length - 1],
                ratios.length,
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
