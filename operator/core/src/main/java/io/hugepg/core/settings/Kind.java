package io.hugepg.core.settings;

import io.hugepg.core.settings.ParameterUnits.Notation;
import java.util.Locale;
import java.util.Optional;

/** What a parameter takes. The sizes and durations are named for the unit in which Postgres reads a bare number. */
enum Kind {
    TEXT,
    LIBRARIES,
    BOOLEAN,
    BOOLEAN_OR_WORD,
    WORD,
    INTEGER,
    REAL,
    BYTES,
    KILOBYTES,
    BLOCKS,
    MEGABYTES,
    MILLISECONDS,
    REAL_MILLISECONDS,
    SECONDS,
    MINUTES;

    /** The one spelling of the value, so that an equivalent spec restarts nothing. */
    String normalize(String typed) throws BadInput {
        // Text pasted from a web page brings no-break spaces.
        String value = typed.replaceAll("\\h", " ").strip();
        String word = value.toLowerCase(Locale.ROOT);
        return switch (this) {
            case TEXT -> typed;
            case LIBRARIES -> Libraries.normalize(value);
            case BOOLEAN ->
                onOrOff(word).orElseThrow(() -> new BadInput("\"" + value + "\" is not a boolean. Write on or off."));
            case BOOLEAN_OR_WORD -> onOrOff(word).orElse(word);
            case WORD -> word;
            case INTEGER -> ParameterUnits.integer(value);
            case REAL -> ParameterUnits.real(value);
            case BYTES -> ParameterUnits.size(value, 1);
            case KILOBYTES -> ParameterUnits.size(value, 1 << 10);
            case BLOCKS -> ParameterUnits.size(value, 8 << 10);
            case MEGABYTES -> ParameterUnits.size(value, 1 << 20);
            case MILLISECONDS -> ParameterUnits.duration(value, 1_000, Notation.INTEGER);
            case REAL_MILLISECONDS -> ParameterUnits.duration(value, 1_000, Notation.REAL);
            case SECONDS -> ParameterUnits.duration(value, 1_000_000, Notation.INTEGER);
            case MINUTES -> ParameterUnits.duration(value, 60_000_000, Notation.INTEGER);
        };
    }

    /** Postgres takes any unique prefix, such as {@code t}. Patroni would drop the parameter for that. */
    private static Optional<String> onOrOff(String word) {
        if (word.matches("on|1|t|tr|tru|true|y|ye|yes")) {
            return Optional.of("on");
        }
        return word.matches("of|off|0|f|fa|fal|fals|false|n|no") ? Optional.of("off") : Optional.empty();
    }
}
