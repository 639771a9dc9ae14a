package io.hugepg.core.backup;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.hugepg.core.settings.Problem;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Five cron fields in UTC, or {@link #NEVER}. */
public final class Schedule {
    public static final String NEVER = "never";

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

    /** The schedule in its plain form. That means nothing if a problem was reported. */
    public static String read(String field, String typed, Consumer<Problem> problems) {
        String text =
                typed.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ").replace('?', '*');
        text = NAMES.getOrDefault(text, text);
        try {
            if (!text.equals(NEVER) && after(text, Instant.EPOCH).isEmpty()) {
                problems.accept(new Problem(field, "No day matches it. Correct it, or write never."));
            }
        } catch (RuntimeException e) {
            // The parser throws several kinds, by where the text goes wrong.
            problems.accept(
                    new Problem(
                            field,
                            "Give five cron fields in UTC (minute, hour, day, month, weekday), as in \"0 2 * * 0\"; or @daily, or never."));
        }
        return text;
    }

    /** Its first time after the given one. */
    static Optional<Instant> after(String schedule, Instant time) {
        return schedule.equals(NEVER)
                ? Optional.empty()
                : ExecutionTime.forCron(PARSER.parse(schedule))
                        .nextExecution(time.atZone(ZoneOffset.UTC))
                        .map(ZonedDateTime::toInstant);
    }
}
