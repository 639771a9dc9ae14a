package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pgbench commands that the rows share, and what they print. */
final class Pgbench {
    static final String RUN = "pgbench --no-vacuum --protocol prepared --jobs 2";
    /** For a script in a client's pod. */
    static final String SIGN_IN = "export PGUSER=app PGPASSWORD=$(<password) PGSSLMODE=require; ";

    private static final Pattern TPS = Pattern.compile("(?m)^tps = ([0-9.]+) ");

    private Pgbench() {}

    static String load(int scale) {
        return "pgbench --initialize --quiet --scale " + scale;
    }

    /** Transactions a second, without the time that it took to connect. */
    static double tps(String output) {
        Matcher line = TPS.matcher(output);
        assertThat(line.find()).as("a result in: %s", output).isTrue();
        assertThat(output).contains("number of failed transactions: 0 ");
        return Double.parseDouble(line.group(1));
    }
}
