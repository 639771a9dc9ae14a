package io.hugepg.core.audit;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds parameters in config files and command lines. Of two values, the later wins. */
final class Assignments {
    /** No setting that sizes memory needs more, and matching a longer line could take quadratic time. */
    private static final int LONGEST_LINE = 4096;

    private static final Pattern LINE = Pattern.compile("\\s*([\\w.]+)(?:\\s*=\\s*|\\s+)(?:'([^']*)'|([^\\s#]+)).*");
    private static final Pattern OPTION =
            Pattern.compile("(?:^|\\s)(?:-c\\s*|--)['\"]?([\\w.-]+)=['\"]?([^\\s'\";]*)|(?:^|\\s)-([BN])\\s*(\\d\\w*)");

    private Assignments() {}

    static Map<String, String> inFile(String text) {
        Map<String, String> found = new HashMap<>();
        text.lines()
                .filter(line -> line.length() <= LONGEST_LINE)
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .forEach(line -> found.put(name(line.group(1)), line.group(line.group(2) != null ? 2 : 3)));
        return found;
    }

    static Map<String, String> inCommand(List<String> words) {
        Map<String, String> found = new HashMap<>();
        OPTION.matcher(String.join(" ", words)).results().forEach(option -> {
            if (option.group(1) != null) {
                found.put(name(option.group(1)), option.group(2));
            } else {
                found.put(option.group(3).equals("B") ? "shared_buffers" : "max_connections", option.group(4));
            }
        });
        return found;
    }

    private static String name(String typed) {
        return typed.toLowerCase(Locale.ROOT).replace('-', '_');
    }
}
