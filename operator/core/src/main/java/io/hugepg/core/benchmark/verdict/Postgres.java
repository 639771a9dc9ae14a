package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Machine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a version of the server can show. An unreadable version is taken to lack nothing. */
final class Postgres {
    private static final Pattern MAJOR = Pattern.compile("\\d{1,4}");

    static final String NO_FREELIST =
            "PostgreSQL 19 and later lack the contended freelist spinlock, so use 18 or older to reproduce the regression";

    private Postgres() {}

    static boolean lacksFreelist(Machine machine) {
        return major(machine) >= 19;
    }

    static boolean lacksSpinDelay(Machine machine) {
        return major(machine) > 0 && major(machine) < 16;
    }

    private static int major(Machine machine) {
        Matcher match = MAJOR.matcher(machine.postgres());
        return match.find() ? Integer.parseInt(match.group()) : 0;
    }
}
