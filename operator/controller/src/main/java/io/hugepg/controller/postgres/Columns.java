package io.hugepg.controller.postgres;

import io.hugepg.kube.Json;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts what {@code ResultSet.getString} returns. Of the driver's getters, only that and {@code getBoolean} are safe
 * on a tenant's answer: {@code getLong} expands {@code 1e99999999}, {@code getArray} allocates the product of the
 * dimensions, and {@code getObject} asks the server about an unknown type and reads the answer with those getters.
 */
public final class Columns {
    private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,19}");
    private static final int LONGEST_TIME = 64;
    private static final String INVALID_TEXT = "22P02";

    private static final DateTimeFormatter TIMESTAMPTZ = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendOffset("+HH:mm:ss", "+00")
            .toFormatter(Locale.ROOT);

    private Columns() {}

    /** NULL is zero, as in JDBC. */
    public static long asLong(@Nullable String text) throws SQLException {
        return asOptionalLong(text).orElse(0L);
    }

    /** NULL is zero, as in JDBC. */
    public static int asInt(@Nullable String text) throws SQLException {
        long number = asLong(text);
        if (number != (int) number) {
            throw not("a 32-bit number");
        }
        return (int) number;
    }

    public static Optional<Long> asOptionalLong(@Nullable String text) throws SQLException {
        if (text == null) {
            return Optional.empty();
        }
        if (!WHOLE.matcher(text).matches()) {
            throw not("a whole number");
        }
        try {
            return Optional.of(Long.parseLong(text));
        } catch (NumberFormatException tooLarge) {
            throw not("a 64-bit number");
        }
    }

    /** Of a {@code timestamptz}. The driver sets the ISO style for every session. */
    public static Optional<Instant> asTime(@Nullable String text) throws SQLException {
        if (text != null && text.length() > LONGEST_TIME) {
            throw not("a time");
        }
        try {
            return Optional.ofNullable(text).map(time -> TIMESTAMPTZ.parse(time, Instant::from));
        } catch (DateTimeException e) {
            throw not("a time");
        }
    }

    /** Of an array that the query has passed through {@code to_json}. */
    public static List<String> asTexts(@Nullable String json) throws SQLException {
        return Json.read(json, String[].class)
                .filter(texts -> !Arrays.asList(texts).contains(null))
                .map(List::of)
                .orElseThrow(() -> not("a list of texts"));
    }

    /** The value is left out, as it may be megabytes long. */
    private static SQLException not(String expected) {
        return new SQLDataException("a value in its answer is not " + expected, INVALID_TEXT);
    }
}
