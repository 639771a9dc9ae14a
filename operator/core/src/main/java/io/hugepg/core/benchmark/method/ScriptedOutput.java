package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.text.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a Job's log into a result for each of the user's scripts, or one for a built-in workload. */
public final class ScriptedOutput {

    /** The script's number, which is 0 for init.sql; where it failed, if that is known; and why. */
    private static final Pattern FAILED =
            Pattern.compile("(?m)^failed (\\d{1,2}) (line|command|somewhere) (\\d{1,7}) (.*)$");

    private ScriptedOutput() {}

    public static List<PoolResult> read(String pool, Method method, NodeView node, OwnScripts scripts, String log) {
        Matcher failed = FAILED.matcher(log);
        if (failed.find()) {
            return List.of(new PoolResult.Failed(pool, Excerpt.message(quote(scripts, failed))));
        }
        List<String> names = method.scripts();
        String[] sections = log.split("(?m)^script \\d+$", -1);
        if (names.isEmpty()
                || sections.length != names.size() + 1
                || !log.strip().endsWith("\nend")) {
            return List.of(result(pool, JobOutput.read(method, node, log)));
        }
        List<PoolResult> results = IntStream.range(0, names.size())
                .mapToObj(i -> result(
                        pool + "/" + names.get(i),
                        JobOutput.read(method.forScript(names.get(i)), node, sections[0] + sections[i + 1] + "\nend")))
                .toList();
        // Output that is wrong in one part is not trusted in another.
        return results.stream()
                .filter(PoolResult.Failed.class::isInstance)
                .findFirst()
                .map(List::of)
                .orElse(results);
    }

    private static PoolResult result(String name, JobOutput.Reading reading) {
        return reading instanceof JobOutput.Complete complete
                ? new PoolResult.Measured(name, complete.measurement())
                : new PoolResult.Failed(name, Excerpt.message(((JobOutput.Broken) reading).cause()));
    }

    private static String quote(OwnScripts scripts, Matcher failed) {
        List<Map.Entry<String, String>> all = new ArrayList<>(scripts.measured().entrySet());
        all.add(0, Map.entry(OwnScripts.INIT, scripts.init()));
        Map.Entry<String, String> script = all.get(Math.min(all.size() - 1, Integer.parseInt(failed.group(1))));
        int place = Integer.parseInt(failed.group(3));
        int line = switch (failed.group(2)) {
            case "line" -> place;
            case "command" ->
                ScriptLines.ofCommands(script.getValue()).stream()
                        .skip(place)
                        .findFirst()
                        .orElse(0);
            default -> 0;
        };
        String where = line < 1
                ? ""
                : script.getValue()
                        .lines()
                        .skip(line - 1L)
                        .findFirst()
                        .map(text -> " at line " + line + ", \"" + Excerpt.line(text.strip(), 160) + "\"")
                        .orElse("");
        return script.getKey() + " failed" + where + ": " + JobOutput.sentence(failed.group(4));
    }
}
