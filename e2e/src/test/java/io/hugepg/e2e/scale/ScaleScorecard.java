package io.hugepg.e2e.scale;

import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The figures of one run against their targets. */
record ScaleScorecard(Memory lab, ScaleFigures small, ScaleFigures large) {
    static final int LAB_MEBIBYTES = 160;
    static final int LARGE_MEBIBYTES = 384;
    static final int WORK_RATIO = 12;
    static final int NOTICE_RATIO = 2;

    double cpuRatio() {
        return ratio(trial -> trial.convergence().cpuSeconds());
    }

    double requestRatio() {
        return ratio(trial -> trial.convergence().requests());
    }

    double noticeRatio() {
        return ratio(ScaleFigures::medianNoticeMillis);
    }

    String markdown() {
        return "| Measure | Figure | At most | Result |\n|---|---|---|---|\n"
                + target("Memory on the lab, at rest", "%.0f MiB", lab.resident(), LAB_MEBIBYTES)
                + target("Memory in the large trial, at its peak", "%.0f MiB", large.peakMebibytes(), LARGE_MEBIBYTES)
                + target("CPU time to converge, large against small", "%.1f×", cpuRatio(), WORK_RATIO)
                + target("API requests to converge, large against small", "%.1f×", requestRatio(), WORK_RATIO)
                + target(
                        "Writes at rest",
                        "%.0f",
                        sum(trial -> trial.rest().writes().size()),
                        0)
                + target(
                        "Reconciles caused by heartbeats",
                        "%.0f",
                        sum(trial -> trial.rest().passesByHeartbeats()),
                        0)
                + target("Time to notice new pages, large against small", "%.2f×", noticeRatio(), NOTICE_RATIO)
                + String.format(
                        Locale.ROOT,
                        "\nOn the lab the peak was %.0f MiB, and %.0f MiB were mapped from files.\n",
                        lab.peak(),
                        lab.files())
                + "\n| | Small | Large |\n|---|---|---|\n"
                + detail("Nodes", "%,.0f", trial -> trial.size().nodes())
                + detail("Other pods", "%,.0f", trial -> trial.size().pods())
                + detail("Clusters", "%,.0f", trial -> trial.size().clusters())
                + detail(
                        "Converging: time",
                        "%.0f s",
                        trial -> trial.convergence().seconds())
                + detail(
                        "Converging: CPU time",
                        "%.0f s",
                        trial -> trial.convergence().cpuSeconds())
                + detail(
                        "Converging: API requests",
                        "%,.0f",
                        trial -> trial.convergence().requests())
                + detail("Memory at rest", "%.0f MiB", trial -> trial.memory().resident())
                + detail("Memory at its peak", "%.0f MiB", ScaleFigures::peakMebibytes)
                + detail(
                        "At rest: CPU",
                        "%.0fm",
                        trial -> 1000 * perSecond(trial, trial.rest().effort().cpuSeconds()))
                + detail(
                        "At rest: reads a second",
                        "%.1f",
                        trial -> perSecond(trial, (double) trial.rest().effort().requests()))
                + detail(
                        "At rest: node heartbeats a second",
                        "%.0f",
                        trial -> perSecond(trial, (double) trial.rest().nodeHeartbeats()))
                + detail(
                        "At rest: Patroni heartbeats a second",
                        "%.0f",
                        trial -> perSecond(trial, (double) trial.rest().patroniHeartbeats()))
                + detail(
                        "At rest: reconciles of clusters",
                        "%.0f",
                        trial -> trial.rest().clusterPasses())
                + detail(
                        "At rest: of those, the most that timers explain",
                        "%.0f",
                        trial -> trial.rest().scheduledPasses())
                + detail("Noticing new pages", "%,.0f ms", ScaleFigures::medianNoticeMillis)
                + detail(
                        "A restart, until ready",
                        "%.0f s",
                        trial -> trial.restart().secondsToReady());
    }

    private double ratio(ToDoubleFunction<ScaleFigures> figure) {
        return figure.applyAsDouble(large) / figure.applyAsDouble(small);
    }

    private double sum(ToDoubleFunction<ScaleFigures> figure) {
        return figure.applyAsDouble(large) + figure.applyAsDouble(small);
    }

    private static double perSecond(ScaleFigures trial, double amount) {
        return amount / trial.rest().effort().seconds();
    }

    private static String target(String measure, String format, double figure, double most) {
        return row(measure, text(format, figure), text(format, most), figure <= most ? "met" : "missed");
    }

    private String detail(String measure, String format, ToDoubleFunction<ScaleFigures> figure) {
        return row(measure, text(format, figure.applyAsDouble(small)), text(format, figure.applyAsDouble(large)));
    }

    private static String text(String format, double figure) {
        return String.format(Locale.ROOT, format, figure);
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
