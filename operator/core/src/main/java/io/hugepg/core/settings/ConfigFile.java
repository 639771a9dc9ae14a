package io.hugepg.core.settings;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The syntax of {@code postgresql.conf}. */
public final class ConfigFile {
    private static final Pattern QUOTED = Pattern.compile("\\s*'((?:[^'\\\\]++|''|\\\\['\\\\])*+)'\\s*");
    private static final Pattern COMMENTED = Pattern.compile("((?:[^'#]++|'[^']*+')*+)#.*\\s*");

    private ConfigFile() {}

    /** One line for each parameter, sorted by name. */
    public static String render(Map<String, String> parameters) {
        StringBuilder text = new StringBuilder();
        new TreeMap<>(parameters)
                .forEach((name, value) ->
                        text.append(name).append(" = ").append(quote(value)).append('\n'));
        return text.toString();
    }

    private static String quote(String value) {
        return "'" + value.replace("\\", "\\\\").replace("'", "''").replace("\n", "\\n") + "'";
    }

    /** A value that was pasted with the comment after it, without that. Any other value is returned as it is. */
    static String uncomment(String value) {
        Matcher commented = COMMENTED.matcher(value);
        return commented.matches() ? commented.group(1).strip() : value;
    }

    /** The content of a value that was pasted with its quotes. Any other value is returned as it is. */
    static String unquote(String value) {
        Matcher quoted = QUOTED.matcher(value);
        return quoted.matches() ? quoted.group(1).replaceAll("'(')|\\\\(.)", "$1$2") : value;
    }
}
