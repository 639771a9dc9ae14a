package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.Run;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.Mapping;
import io.hugepg.core.memory.PageSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the lines about one arm. */
final class ArmOutput {
    private static final double MOST_TPS = 1e8;
    private static final long MOST_COUNT = 100_000_000_000_000L;
    private static final int MOST_STEPS = 120;

    private final Method method;
    private final Optional<HugePages> pages;
    private final Map<Integer, String> runs = new TreeMap<>();
    private final Map<Integer, StringBuilder> maps = new HashMap<>();
    private @Nullable String abandoned;

    ArmOutput(Method method, Optional<HugePages> pages) {
        this.method = method;
        this.pages = pages;
    }

    void run(int round, String figures) throws Unreadable {
        if (runs.put(round, figures) != null) {
            throw new Unreadable("The Job's output repeats round " + (round + 1) + " on " + name() + ".");
        }
    }

    void map(int round, String line) {
        maps.computeIfAbsent(round, key -> new StringBuilder()).append(line).append('\n');
    }

    void unfit(String mebibytes) throws Unreadable {
        HugePages had = hugePages();
        long needed = had.size().pagesFor(Bytes.mebi(OutputFields.whole("the segment's size", mebibytes, 1, 1L << 24)));
        abandoned = "Postgres needs " + needed + " × " + had.size() + " and the Job could get " + had.count()
                + ". Raise the pool, or lower spec.sharedBuffers.";
    }

    void unstarted(String log) throws Unreadable {
        abandoned = "Postgres did not start on " + hugePages().size() + " pages: " + JobOutput.sentence(log);
    }

    Arm arm(PageSize base, long ticks, int cores) throws Unreadable {
        Mapping wanted = new Mapping(pages.map(HugePages::size).orElse(base), pages.isPresent());
        if (abandoned == null && runs.size() < method.rounds()) {
            throw new Unreadable(
                    "The Job's output has " + runs.size() + " of " + method.rounds() + " runs on " + name() + ".");
        }
        String voided = abandoned;
        List<Run> read = new ArrayList<>();
        for (Map.Entry<Integer, String> run : runs.entrySet()) {
            read.add(read(run.getKey(), run.getValue(), ticks, cores));
            if (voided == null) {
                voided = mismatch(run.getKey(), wanted);
            }
        }
        return new Arm(wanted.pageSize(), wanted.huge(), List.copyOf(read), voided);
    }

    private @Nullable String mismatch(int round, Mapping wanted) {
        Optional<Mapping> found =
                Mapping.ofSegment(maps.getOrDefault(round, new StringBuilder()).toString());
        if (found.equals(Optional.of(wanted))) {
            return null;
        }
        return "In round " + (round + 1) + " the kernel showed "
                + found.map(mapping -> "the buffers on " + describe(mapping)).orElse("no mapping for the buffers")
                + ", instead of " + describe(wanted) + ".";
    }

    private Run read(int round, String line, long ticks, int cores) throws Unreadable {
        OutputFields fields = new OutputFields();
        for (String pair : line.split(" +", 32)) {
            int equals = pair.indexOf('=');
            fields.put(pair.substring(0, Math.max(0, equals)), pair.substring(equals + 1));
        }
        // A run can overshoot while its last transactions finish.
        long mostSeconds = method.seconds() + 600L;
        long transactions = fields.whole("transactions", 1, MOST_COUNT);
        double tps =
                fields.decimal("tps", (double) transactions / mostSeconds, Math.min(MOST_TPS, transactions * 1000.0));
        long p50 = fields.whole("p50", 0, mostSeconds * 1_000_000);
        long p95 = fields.whole("p95", p50, mostSeconds * 1_000_000);
        long p99 = fields.whole("p99", p95, mostSeconds * 1_000_000);
        long active = fields.whole("active", 0, mostSeconds * 10 * method.clients());
        return new Run(
                round,
                tps,
                steps(fields.raw("steps")),
                new Run.Latency(p50 / 1000.0, p95 / 1000.0, p99 / 1000.0),
                (double) fields.whole("faults", 0, mostSeconds * cores * 10_000_000) / transactions,
                Bytes.kibi(fields.whole("tables", 1, 1L << 36)),
                (double) fields.whole("user", 0, mostSeconds * cores * ticks) / ticks,
                (double) fields.whole("system", 0, mostSeconds * cores * ticks) / ticks,
                active,
                fields.whole("spinning", 0, active),
                otherCpuShare(fields, ticks));
    }

    /** The node's times are in ticks and the pod's own in microseconds. A sandboxed runtime may show neither. */
    private static @Nullable Double otherCpuShare(OutputFields fields, long ticks) throws Unreadable {
        if (!fields.has("own")) {
            return null;
        }
        long busy = fields.whole("busy", 0, MOST_COUNT);
        long stolen = fields.whole("stolen", 0, MOST_COUNT);
        long all = busy + stolen + fields.whole("idle", 0, MOST_COUNT);
        double own = (double) fields.whole("own", 0, MOST_COUNT) / 1e6 * (double) ticks;
        return all == 0 ? null : ((double) stolen + Math.max(0, (double) busy - own)) / (double) all;
    }

    private List<Double> steps(String text) throws Unreadable {
        int wanted = Math.min(MOST_STEPS, method.seconds());
        List<Double> steps = new ArrayList<>();
        for (String step : text.split(",", wanted + 1)) {
            steps.add(OutputFields.decimal("a warm-up step", step, 0, MOST_TPS));
        }
        if (steps.size() != wanted) {
            throw new Unreadable("The Job's output has a warm-up curve that is not " + wanted + " steps long.");
        }
        return List.copyOf(steps);
    }

    private HugePages hugePages() throws Unreadable {
        return pages.orElseThrow(() -> new Unreadable("The Job's output gives up on base pages."));
    }

    private String name() {
        return pages.map(huge -> huge.size().toString()).orElse("base") + " pages";
    }

    private static String describe(Mapping mapping) {
        return mapping.pageSize() + (mapping.huge() ? " huge pages" : " base pages");
    }
}
