package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.OwnWork;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.NodeView;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What {@code benchmark.sh} is told. */
public final class JobInput {
    private JobInput() {}

    /** The script's environment, sorted by name. */
    public static Map<String, String> variables(Choice.Feasible choice, NodeView node) {
        Method method = choice.method();
        Map<String, String> variables = new TreeMap<>();
        variables.put(
                "ARMS",
                "0:0"
                        + method.hugePages().stream()
                                .map(pages -> " " + key(pages.size()) + ":"
                                        + (pages.total().value() >> 20))
                                .collect(Collectors.joining()));
        variables.put(
                "SETTINGS",
                "shared_buffers = " + (method.sharedBuffers().value() >> 10) + "kB\n"
                        + new TreeMap<>(method.settings())
                                .entrySet().stream()
                                        .map(setting -> setting.getKey() + " = " + setting.getValue() + "\n")
                                        .collect(Collectors.joining()));
        variables.put("WORKLOAD", method.workload());
        variables.put("WRITES", Boolean.toString(new Needs(method).writes()));
        variables.put("SCALE", Integer.toString(method.scale()));
        variables.put("FILLFACTOR", method.profile() == Profile.Quick ? "100" : "90");
        variables.put("WAL_SEGMENT_MB", method.profile() == Profile.Quick ? "16" : "64");
        variables.put("CLIENTS", Integer.toString(method.clients()));
        variables.put("THREADS", Integer.toString(method.threads()));
        variables.put("RUN_SECONDS", Integer.toString(method.seconds()));
        variables.put("ROUNDS", Integer.toString(method.rounds()));
        // A thread manages at most about 100,000 transactions a second, so this logs at most two million a run.
        double share = Math.min(0.2, 20.0 / method.seconds() / method.threads());
        variables.put("LATENCY_SHARE", String.format(Locale.ROOT, "%.6f", share));
        variables.put("BALLAST_MB", Long.toString(ballast(choice, node).value() >> 20));
        variables.put("CACHE_MB", Long.toString(choice.footprint().request(Methods.MEMORY) >> 20));
        variables.put("SCRIPTS", Integer.toString(method.scripts().size()));
        variables.put(
                "DATABASE",
                Optional.ofNullable(method.own()).map(OwnWork::database).orElse("postgres"));
        variables.put("RESTORED", Boolean.toString(method.restored().isPresent()));
        return variables;
    }

    /** How the script names a huge page arm. The base arm is 0. */
    static long key(PageSize size) {
        return size.bytes() >> 10;
    }

    /** The ordinary memory that huge page arms hold unused, lest they win by having more of the data cached. */
    private static Bytes ballast(Choice.Feasible choice, NodeView node) {
        boolean scarce = new Needs(choice.method()).cachedMemory().value()
                > choice.footprint().request(Methods.MEMORY);
        return scarce && !Methods.chargesPages(node) ? choice.method().sharedBuffers() : Bytes.ZERO;
    }
}
