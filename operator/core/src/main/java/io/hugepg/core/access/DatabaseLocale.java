package io.hugepg.core.access;

import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database's encoding and locale, which are fixed when it is created. What is null is left to the server. */
public record DatabaseLocale(
        @Nullable String encoding,
        @Nullable String name,
        @Nullable String provider) {
    public static final DatabaseLocale USUAL = new DatabaseLocale(null, null, null);
    private static final String LIBC = "libc";
    private static final Pattern WORD = Pattern.compile("[-\\w.@=;]+");

    /** The result means nothing if a problem was reported. */
    public static DatabaseLocale read(
            String field,
            @Nullable String encoding,
            @Nullable String name,
            @Nullable String provider,
            Consumer<Problem> problems) {
        DatabaseLocale read = new DatabaseLocale(
                word(field + ".encoding", encoding, "UTF8", problems),
                word(field + ".locale", name, "de-DE", problems),
                provider == null ? null : provider.strip().toLowerCase(Locale.ROOT));
        if (!read.providerOrLibc().matches("libc|icu|builtin")) {
            problems.accept(new Problem(field + ".localeProvider", "Use libc, icu or builtin."));
        } else if (name == null && !read.providerOrLibc().equals(LIBC)) {
            problems.accept(new Problem(
                    field + ".locale",
                    "That provider needs one, such as " + ("icu".equals(read.provider) ? "de-DE." : "C.UTF-8.")));
        }
        return read;
    }

    /** The options of {@code CREATE DATABASE}, each with a leading space. */
    String sql() {
        if (equals(USUAL)) {
            return "";
        }
        boolean libc = providerOrLibc().equals(LIBC);
        StringBuilder sql = new StringBuilder(" template template0 locale_provider " + providerOrLibc());
        if (encoding != null) {
            sql.append(" encoding ").append(literal(encoding));
        }
        if (name != null) {
            sql.append(libc ? " locale " : " " + provider + "_locale ").append(literal(name));
        }
        // The template's C.UTF-8 goes with no other encoding.
        if (encoding != null && !canonical(encoding).matches("utf8|unicode") && (name == null || !libc)) {
            sql.append(" lc_collate 'C' lc_ctype 'C'");
        }
        return sql.toString();
    }

    /** What to do if the image lacks the locale. */
    String advice() {
        return name == null || !providerOrLibc().equals(LIBC)
                ? ""
                : "The image lacks that locale. Use ICU's, with localeProvider: icu and locale: "
                        + name.replaceFirst("[.@].*", "").replace('_', '-') + ".";
    }

    /** How an existing database differs from this. An encoding has many names, so Postgres compares those. */
    Optional<String> difference(DatabaseLocale actual, boolean sameEncoding) {
        List<String> differences = new ArrayList<>();
        if (encoding != null && !sameEncoding) {
            differences.add("the encoding " + actual.encoding);
        }
        if ((provider != null || name != null) && !providerOrLibc().equals(actual.provider)) {
            differences.add("the provider " + actual.provider);
        }
        if (name != null && !spelling(name).equals(spelling(Objects.toString(actual.name)))) {
            differences.add("the locale " + actual.name);
        }
        return differences.isEmpty() ? Optional.empty() : Optional.of(String.join(" and ", differences));
    }

    private String providerOrLibc() {
        return Objects.requireNonNullElse(provider, LIBC);
    }

    /** Postgres stores {@code de_DE.UTF-8} as ICU's {@code de-DE}, and {@code POSIX} as {@code C}. */
    private String spelling(String locale) {
        return canonical("icu".equals(provider) ? locale.replaceFirst("\\..*", "") : locale)
                .replaceFirst("^posix$", "c");
    }

    private static String canonical(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[-_]", "");
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static @Nullable String word(
            String field, @Nullable String typed, String example, Consumer<Problem> problems) {
        if (typed != null && !WORD.matcher(typed.strip()).matches()) {
            problems.accept(new Problem(field, "Write one name, such as " + example + "."));
        }
        return typed == null ? null : typed.strip();
    }
}
