package io.hugepg.core.backup;

import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Digest;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What {@code spec.restore} asks for.
 *
 * @param time in UTC, as Postgres writes it; or {@code latest}, together with a backup
 * @param found whether it comes from {@code whenFound: Restore}, which restores the latest state in the cluster's own
 *     repository, if there is one
 */
public record RestoreSource(
        Repository repository,
        @Nullable String stanza,
        @Nullable String backup,
        @Nullable String time,
        boolean found) {
    private static final String LATEST = "latest";
    private static final String FORM = "as in 2026-01-02T15:04:05Z or 2026-01-02 16:04:05+01:00.";
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[T ]+(\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?))? *(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?");
    private static final DateTimeFormatter POSTGRES = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSS'+00'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** Normalizes the fields as the user typed them. The result must not be used if a problem was reported. */
    public static RestoreSource read(
            Repository repository,
            @Nullable String stanza,
            @Nullable String backup,
            @Nullable String time,
            Consumer<Problem> problems) {
        Optional<String> name = given(stanza);
        if (name.filter(text -> !text.matches("[A-Za-z0-9][-A-Za-z0-9_.]*")).isPresent()) {
            problems.accept(new Problem(
                    "spec.restore.stanza",
                    "Copy it from the source's status.backup.stanza, or remove it to have the stanzas listed."));
        }
        Optional<String> label = given(backup).map(text -> text.toUpperCase(Locale.ROOT));
        if (label.filter(text -> !text.matches("\\d{8}-\\d{6}F(_\\d{8}-\\d{6}[DI])?"))
                .isPresent()) {
            problems.accept(new Problem(
                    "spec.restore.backup",
                    "Give a backup's label, such as 20260102-020000F. kubectl get hpgb shows it under BACKUP."));
        }
        return new RestoreSource(
                repository,
                name.orElse(null),
                label.orElse(null),
                given(time)
                        .flatMap(text -> text.equalsIgnoreCase(LATEST)
                                ? label.map(any -> LATEST)
                                : time(text, problems).map(POSTGRES::format))
                        .orElse(null),
                false);
    }

    public static RestoreSource foundIn(Repository repository) {
        return new RestoreSource(repository, null, null, null, true);
    }

    /**
     * A digest that changes whenever the restore must start again. It may differ between versions, so a stored one is reused. */
    public String token() {
        return Digest.of(toString());
    }

    /** Identifies the data that is restored, regardless of the credentials. */
    public String target() {
        return repository.location() + " " + stanza + " " + backup + " " + time + (found ? " found" : "");
    }

    public static Optional<Instant> time(String typed, Consumer<Problem> problems) {
        Matcher parts = TIME.matcher(typed.toUpperCase(Locale.ROOT));
        String fault = "It is not a time. Write it ";
        if (parts.matches() && (parts.group(2) == null || parts.group(3) == null)) {
            fault = "It needs a time of day and a zone, ";
        } else if (parts.matches()) {
            try {
                ZoneOffset offset = ZoneOffset.of(parts.group(3).replaceFirst("UTC|GMT", "Z"));
                return Optional.of(LocalDateTime.parse(parts.group(1) + "T" + parts.group(2))
                        .toInstant(offset));
            } catch (DateTimeException e) {
                fault = "There is no such time. Write it ";
            }
        }
        problems.accept(new Problem("spec.restore.time", fault + FORM));
        return Optional.empty();
    }

    private static Optional<String> given(@Nullable String text) {
        return Optional.ofNullable(text).map(String::strip).filter(stripped -> !stripped.isEmpty());
    }
}
