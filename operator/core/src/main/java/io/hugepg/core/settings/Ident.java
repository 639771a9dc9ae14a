package io.hugepg.core.settings;

import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Builds {@code pg_ident.conf}. */
public final class Ident {
    public static final String FIELD = "spec.postgres.ident";
    private static final Pattern OUR_MAP = Pattern.compile("hugepg(\\s.*)?");
    private static final int MOST_CHARACTERS = 32 << 10;

    private Ident() {}

    /** The user's lines. The result means nothing if a problem was reported. */
    public static List<String> read(List<String> typed, Consumer<Problem> problems) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < typed.size(); i++) {
            try {
                String line = Hba.line(typed.get(i).strip());
                if (OUR_MAP.matcher(line.replace("\"", "")).matches()) {
                    throw new BadInput(
                            "The map hugepg signs the operator in as the superuser. Give yours another name.");
                }
                lines.add(line);
            } catch (BadInput e) {
                problems.accept(e.at(FIELD + "[" + i + "]"));
            }
        }
        if (String.join("", lines).length() > MOST_CHARACTERS) {
            problems.accept(new Problem(
                    FIELD,
                    "Together the lines have over " + MOST_CHARACTERS
                            + " characters. Match many names with a regular expression."));
        }
        return lines;
    }
}
