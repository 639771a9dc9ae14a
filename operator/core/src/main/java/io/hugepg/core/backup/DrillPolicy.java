package io.hugepg.core.backup;

import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Durations;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@code spec.backup.drill} asks for.
 *
 * @param schedule in {@link Schedule}'s form
 * @param sql may be empty
 */
public record DrillPolicy(String schedule, String sql, String database, long secondsForSql) {
    /** For a cluster with no {@code drill}. */
    public static final DrillPolicy ON_DEMAND = new DrillPolicy(Schedule.NEVER, "", "app", 600);

    private static final String FIELD = "spec.backup.drill.";
    private static final String WEEKLY = "0 5 * * 0";
    private static final Duration LONGEST = Duration.ofDays(1);

    /** The result must not be used if a problem was reported. */
    public static DrillPolicy read(
            @Nullable String schedule,
            @Nullable String sql,
            @Nullable String database,
            @Nullable String timeout,
            Consumer<Problem> problems) {
        Optional<Long> seconds = timeout == null
                ? Optional.of(ON_DEMAND.secondsForSql)
                : Durations.parse(timeout)
                        .filter(time -> !time.isZero() && time.compareTo(LONGEST) <= 0)
                        .map(Duration::toSeconds);
        if (seconds.isEmpty()) {
            problems.accept(new Problem(FIELD + "timeout", "Write a time from 1s to 24h with its unit, such as 30m."));
        }
        DrillPolicy policy = new DrillPolicy(
                Schedule.read(FIELD + "schedule", Objects.requireNonNullElse(schedule, WEEKLY), problems),
                Objects.requireNonNullElse(sql, "").replace("\ufeff", "").strip(),
                Objects.requireNonNullElse(database, ON_DEMAND.database).strip(),
                seconds.orElse(0L));
        if ((policy.sql + policy.database).contains("\0")) {
            problems.accept(new Problem(FIELD + "sql", "It, or database, has a NUL character. Save it as UTF-8."));
        }
        return policy;
    }
}
