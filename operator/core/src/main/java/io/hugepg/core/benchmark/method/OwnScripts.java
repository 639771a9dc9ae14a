package io.hugepg.core.benchmark.method;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.status.Problem;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The user's scripts, by name.
 *
 * @param init empty if there is none
 */
public record OwnScripts(String init, NavigableMap<String, String> measured) {

    public static final OwnScripts NONE = new OwnScripts("", new TreeMap<>());

    static final String INIT = "init.sql";

    private static final String FIELD = "spec.scripts.configMap";
    private static final int MOST_SCRIPTS = 10;
    private static final int MOST_BYTES = 768 << 10;

    /** From a ConfigMap's data. The result means nothing if a problem was reported. */
    public static OwnScripts read(Map<String, String> data, Consumer<Problem> problems) {
        NavigableMap<String, String> scripts = new TreeMap<>();
        data.forEach((key, text) -> {
            if (key.toLowerCase(Locale.ROOT).endsWith(".sql")) {
                scripts.put(key, text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n"));
            }
        });
        long bytes = scripts.values().stream()
                .mapToLong(text -> text.getBytes(StandardCharsets.UTF_8).length)
                .sum();
        String init = scripts.keySet().stream()
                .filter(INIT::equalsIgnoreCase)
                .findFirst()
                .map(scripts::remove)
                .orElse("");
        Consumer<String> refuse = why -> problems.accept(new Problem(FIELD, why));
        if (scripts.isEmpty()) {
            refuse.accept("It has no script to measure. Give it a key that ends in .sql, other than init.sql.");
        }
        if (scripts.size() > MOST_SCRIPTS) {
            refuse.accept("It has " + scripts.size() + " scripts, and a benchmark takes at most " + MOST_SCRIPTS
                    + ". Split it.");
        }
        if (bytes > MOST_BYTES) {
            refuse.accept("Its scripts are over " + new Bytes(MOST_BYTES)
                    + ". Generate the rows in init.sql, or use data: Backup.");
        }
        scripts.forEach((name, text) -> {
            if (ScriptLines.ofCommands(text).isEmpty()) {
                refuse.accept(name + " has no command. Write one, or remove the key.");
            }
        });
        return new OwnScripts(init, scripts);
    }

    /** By the names under which {@code benchmark.sh} finds them. */
    public Map<String, String> files() {
        Map<String, String> files = new TreeMap<>();
        measured.values().forEach(text -> files.put((files.size() + 1) + ".sql", text));
        if (!init.isBlank()) {
            files.put(INIT, init);
        }
        return files;
    }

    /** The reverse of {@link #files}. */
    public static OwnScripts ofFiles(List<String> names, Map<String, String> files) {
        NavigableMap<String, String> scripts = new TreeMap<>();
        names.forEach(name -> scripts.put(name, files.getOrDefault((scripts.size() + 1) + ".sql", "")));
        return new OwnScripts(files.getOrDefault(INIT, ""), scripts);
    }
}
