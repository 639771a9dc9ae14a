package io.hugepg.core.backup;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.hugepg.core.status.Problem;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Five cron fields, in UTC unless {@code CRON_TZ=Zone} comes before them; or {@link #NEVER}. */
public final class Schedule {
    public static final String NEVER = "never";

    private static final String ZONE_PREFIX = "CRON_TZ=";
    private static final Pattern ZONED = Pattern.compile("(?i)(?:cron_)?tz ?= ?(\\S*) ?(.*)");
    private static final String FORM = "Give five cron fields (minute, hour, day, month, weekday), as in \"0 2 * * 0\";"
            + " or @daily, or never. They are in UTC, unless a zone comes first, as in CRON_TZ=Europe/Oslo.";

    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    private static final Map<String, String> NAMES = Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@midnight",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@yearly",
            "0 0 1 1 *",
            "@annually",
            "0 0 1 1 *");

    private Schedule() {}

    /** Normalizes a schedule. The result must not be used if a problem was reported. */
    public static String read(String field, String typed, Consumer<Problem> problems) {
        String text = typed.strip().replaceAll("\\s+", " ");
        Matcher zoned = ZONED.matcher(text);
        String prefix = "";
        if (zoned.matches()) {
            Optional<String> zone = zone(zoned.group(1));
            if (zone.isEmpty()) {
                problems.accept(new Problem(
                        field,
                        "\"" + zoned.group(1) + "\" is not a known time zone. Give a name from the tz database, as in"
                                + " CRON_TZ=Europe/Oslo."));
                return text;
            }
            prefix = zone.get().equals("UTC") ? "" : ZONE_PREFIX + zone.get() + " ";
            text = zoned.group(2);
        }
        String fields = text.toLowerCase(Locale.ROOT).replace('?', '*');
        fields = NAMES.getOrDefault(fields, fields);
        if (fields.equals(NEVER)) {
            return NEVER;
        }
        objection(prefix, fields).ifPresent(why -> problems.accept(new Problem(field, why)));
        return prefix + fields;
    }

    /** Offsets such as UTC+2 are refused, because their sign means the opposite in a TZ variable. */
    private static Optional<String> zone(String typed) {
        String name = typed.replaceAll("^([\"'])(.*)\\1$", "$2");
        return ZoneId.getAvailableZoneIds().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst();
    }

    private static Optional<String> objection(String prefix, String fields) {
        if (fields.split(" ", -1).length == 6) {
            String five = fields.substring(fields.indexOf(' ') + 1);
            return Optional.of(
                    objection(prefix, five).isPresent()
                            ? FORM
                            : "It has six fields, and a schedule has five. If the first counts seconds, as in"
                                    + " CloudNativePG, write \"" + prefix + five + "\".");
        }
        try {
            return after(fields, Instant.EPOCH).isPresent()
                    ? Optional.empty()
                    : Optional.of("No day matches it. Correct it, or write never.");
        } catch (RuntimeException e) {
            // The parser throws several kinds of exception, depending on the mistake.
            return Optional.of(FORM);
        }
    }

    /** The schedule's first run after the given time. */
    public static Optional<Instant> after(String schedule, Instant time) {
        if (schedule.equals(NEVER)) {
            return Optional.empty();
        }
        boolean zoned = schedule.startsWith(ZONE_PREFIX);
        int start = zoned ? schedule.indexOf(' ') + 1 : 0;
        ZoneId zone = zoned ? ZoneId.of(schedule.substring(ZONE_PREFIX.length(), start - 1)) : ZoneOffset.UTC;
        ExecutionTime cron = ExecutionTime.forCron(PARSER.parse(schedule.substring(start)));
        // The library gets the wall clock as if it were UTC, so that it never sees a daylight saving change.
        return Stream.iterate(
                        cron.nextExecution(LocalDateTime.ofInstant(time, zone).atZone(ZoneOffset.UTC)),
                        Optional::isPresent,
                        last -> last.flatMap(cron::nextExecution))
                .map(next -> instant(next.orElseThrow().toLocalDateTime(), zone))
                .filter(time::isBefore)
                .findFirst();
    }

    /** A time that daylight saving skips runs when the clocks jump, and a repeated time runs only the first time. */
    private static Instant instant(LocalDateTime wallClock, ZoneId zone) {
        ZoneOffsetTransition change = zone.getRules().getTransition(wallClock);
        return change != null && change.isGap()
                ? change.getInstant()
                : wallClock.atZone(zone).toInstant();
    }
}
