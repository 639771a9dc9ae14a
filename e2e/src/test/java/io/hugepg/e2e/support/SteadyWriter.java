package io.hugepg.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** pgbench, which never retries and never reconnects, writing numbered rows through the pooler. */
public record SteadyWriter(ClientPod pod, String name) {
    public static final String TABLE = "create table if not exists numbered (writer text, client int, number int)";

    private static final String START = """
            psql "$(<pooler-uri)" -qc '%3$s'
            cat >/tmp/%1$s.sql <<'SQL'
            \\set number :number + 1
            begin;
            insert into numbered values ('%1$s', :client_id, :number);
            commit;
            \\sleep :rest ms
            SQL
            (pgbench --no-vacuum --time 7200 --file /tmp/%1$s.sql --define number=0 --define rest=100 --log --log-prefix /tmp/%1$s.log \\
              --client 4 --jobs 4 %2$s "$(<pooler-uri)" & echo $! >/tmp/%1$s.pid
            wait $! && echo 0 >/tmp/%1$s.exit || echo $? >/tmp/%1$s.exit) </dev/null >/tmp/%1$s.out 2>/tmp/%1$s.err &
            """;

    /** The options may override the four clients, or the 100 ms that each rests, as {@code --define rest=0}. */
    public static SteadyWriter start(ClientPod pod, String name, String options) {
        pod.shell(START.formatted(name, options, TABLE)).ok();
        return new SteadyWriter(pod, name).awaitProgress();
    }

    public SteadyWriter awaitProgress() {
        long before = rows();
        Lab.await(name + " to write").failFast(this::assertNoError).until(() -> rows() > before + 3);
        return this;
    }

    public void assertNoError() {
        assertThat(file("err")).as("the errors of %s", name).isEmpty();
    }

    /** Stops it, asserts that it met no error and that each of its rows is there once, and returns its longest wait. */
    public Duration finish() {
        awaitProgress();
        // The alarm is how pgbench learns that its time is up.
        pod.shell("kill -ALRM $(</tmp/%1$s.pid); until [[ -s /tmp/%1$s.exit ]]; do ((SECONDS < 60)); sleep 0.1; done"
                        .formatted(name))
                .ok();
        assertNoError();
        assertThat(file("exit")).isEqualTo("0");
        List<Long> waits = file("log*")
                .lines()
                .map(line -> Long.valueOf(line.split(" ", -1)[2]))
                .toList();
        assertEachRowOnce(pod, name, waits.size());
        return Duration.ofMillis(Collections.max(waits) / 1000);
    }

    /** A client may commit once more than it has counted, if it is stopped while it rests. */
    public static void assertEachRowOnce(ClientPod pod, String writer, long counted) {
        String[] found = pod.shell("""
                psql "$(<pooler-uri)" -XAtc "select sum(total), count(*), bool_and(total = different and total = last) from (
                  select count(*) as total, count(distinct number) as different, max(number) as last
                  from numbered where writer = '%s' group by client) as clients"
                """.formatted(writer)).ok().split("\\|", -1);
        assertThat(found[2])
                .as("whether each client of %s has its numbers once, with no gap", writer)
                .isEqualTo("t");
        assertThat(Long.parseLong(found[0]))
                .as("the rows of %s", writer)
                .isBetween(counted, counted + Long.parseLong(found[1]));
    }

    private long rows() {
        return Long.parseLong(
                pod.shell("psql \"$(<pooler-uri)\" -XAtc \"select count(*) from numbered where writer = '%s'\""
                                .formatted(name))
                        .ok());
    }

    private String file(String suffix) {
        return pod.shell("cat /tmp/" + name + "." + suffix).ok();
    }
}
