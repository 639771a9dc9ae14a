package io.hugepg.cli.benchmark;

import io.hugepg.api.HugePageBenchmarkStatus;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Terminal;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A bar that is redrawn on a terminal, and elsewhere a line for each change. */
final class ProgressBar {
    private static final int WIDTH = 24;
    private static final int LONGEST_TEXT = 46;

    private final PrintWriter to;
    private final boolean redrawn;
    private String shown = "";

    ProgressBar(PrintWriter to, boolean redrawn) {
        this.to = to;
        this.redrawn = redrawn;
    }

    void show(HugePageBenchmarkStatus status) {
        List<HugePageBenchmarkStatus.Pool> pools = Objects.requireNonNullElse(status.pools(), List.of());
        double done = pools.stream().mapToDouble(ProgressBar::share).average().orElse(0);
        String text = Terminal.plain(pools.stream()
                .filter(pool -> pool.phase().equals("Running"))
                .map(pool -> pool.name() + ": " + pool.message())
                .findFirst()
                .orElse(Clusters.standing(status.conditions())));
        int filled = (int) (done * WIDTH);
        String line = String.format(
                Locale.ROOT,
                "[%s%s] %3.0f%% %s",
                "#".repeat(filled),
                ".".repeat(WIDTH - filled),
                100 * done,
                redrawn ? text.substring(0, Math.min(text.length(), LONGEST_TEXT)) : text);
        if (!line.equals(shown)) {
            to.print(redrawn ? "\r\033[K" + line : line + "\n");
            to.flush();
        }
        shown = line;
    }

    void end() {
        if (redrawn && !shown.isEmpty()) {
            to.print("\r\033[K");
            to.flush();
        }
    }

    private static double share(HugePageBenchmarkStatus.Pool pool) {
        return pool.verdict() != null ? 1 : Objects.requireNonNullElse(pool.percentDone(), 0) / 100.0;
    }
}
