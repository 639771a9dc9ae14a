package io.hugepg.core.settings;

import io.hugepg.core.status.Problem;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads {@code spec.postgres.parameters}: one spelling for each name and value, or a problem. */
public final class Parameters {
    public static final String FIELD = "spec.postgres.parameters";

    private static final int MAX_COUNT = 200;
    private static final int MAX_NAME = 63;
    private static final int MAX_VALUE = 1024;

    /** They travel in an environment variable (128 KiB at most), and in one of Patroni's annotations (256 KiB). */
    private static final int MAX_TOTAL_BYTES = 32 << 10;

    private static final Pattern NAME = Pattern.compile("[a-z_][a-z0-9_]*(\\.[a-z_][a-z0-9_]*)?");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private Parameters() {}

    public static String field(String name) {
        return FIELD + "." + name;
    }

    static Map<String, String> read(Map<String, String> typed, Consumer<Problem> problems) {
        Map<String, String> read = new TreeMap<>();
        if (typed.size() > MAX_COUNT) {
            problems.accept(new Problem(
                    FIELD, "There are " + typed.size() + " parameters, and the limit is " + MAX_COUNT + "."));
            return read;
        }
        Map<String, String> spellings = new TreeMap<>();
        new TreeMap<>(typed).forEach((spelling, value) -> {
            try {
                String name = name(spelling);
                Optional<String> normal = value(name, value);
                if (normal.isPresent()) {
                    String earlier = read.putIfAbsent(name, normal.get());
                    spellings.putIfAbsent(name, spelling);
                    if (earlier != null && !earlier.equals(normal.get())) {
                        throw new BadInput("It is also given as \"" + printable(spellings.getOrDefault(name, name))
                                + "\", with another value. Keep one of the two.");
                    }
                }
            } catch (BadInput e) {
                problems.accept(e.at(field(printable(spelling.strip()))));
            }
        });
        int bytes = ConfigFile.render(read).getBytes(StandardCharsets.UTF_8).length;
        if (bytes > MAX_TOTAL_BYTES) {
            problems.accept(new Problem(
                    FIELD,
                    "Together they take " + bytes + " bytes, and the limit is " + MAX_TOTAL_BYTES
                            + ". Keep long texts in a table."));
        }
        return read;
    }

    static String name(String spelling) throws BadInput {
        // Postgres itself takes hyphens for underscores on its command line.
        String name = spelling.strip().toLowerCase(Locale.ROOT).replace('-', '_');
        if (name.length() > MAX_NAME) {
            throw new BadInput("The name has " + name.length() + " characters, and the limit is " + MAX_NAME + ".");
        }
        if (!NAME.matcher(name).matches()) {
            throw new BadInput("This is not a parameter's name. Use letters, digits and underscores, with one dot"
                    + " after an extension's prefix.");
        }
        return name;
    }

    /** The value's one spelling, or nothing if the parameter changes nothing. */
    private static Optional<String> value(String name, String typed) throws BadInput {
        String value = content(name, typed);
        Optional<String> reserved = Reserved.why(name);
        if (reserved.isEmpty()) {
            return Optional.of(Supported.value(name, Catalog.kindOf(name).normalize(value)));
        }
        if (Reserved.holdsAnyway(name, value)) {
            return Optional.empty();
        }
        throw new BadInput(reserved.get());
    }

    /** The value without the quotes and the comment that it has in {@code postgresql.conf}. */
    static String content(String name, String typed) throws BadInput {
        if (typed.length() > MAX_VALUE) {
            throw new BadInput("The value has " + typed.length() + " characters, and the limit is " + MAX_VALUE + ".");
        }
        // No value of a reserved parameter that is accepted has a # in it.
        boolean verbatim = Catalog.takesText(name) && Reserved.why(name).isEmpty();
        String bare = verbatim ? typed : ConfigFile.uncomment(typed);
        String value = ConfigFile.unquote(
                Catalog.kindOf(name) == Kind.TEXT ? bare : bare.strip().replace('\t', ' '));
        if (CONTROL.matcher(value).find()) {
            throw new BadInput("The value has a line break or another control character. Write it on one line; a"
                    + " YAML block needs >- instead of | or >.");
        }
        return value;
    }

    static String printable(String name) {
        String head = name.length() > MAX_NAME ? name.substring(0, MAX_NAME) + "..." : name;
        return CONTROL.matcher(head).replaceAll("?");
    }
}
