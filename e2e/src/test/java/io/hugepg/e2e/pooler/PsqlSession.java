package io.hugepg.e2e.pooler;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Lab;
import java.time.Duration;

/** One connection that stays open, and is never made again. */
record PsqlSession(ClientPod pod, String name) {
    /** To the pooler's Service, unless the options say otherwise, as {@code hostaddr=ADDRESS}. */
    static PsqlSession open(ClientPod pod, String name, String options) {
        pod.shell("""
                touch /tmp/%1$s.in
                (tail -s 0.05 -f /tmp/%1$s.in | psql -XAt -v ON_ERROR_STOP=1 "$(<pooler-uri)&application_name=%1$s%2$s" & echo $! >/tmp/%1$s.pid) </dev/null &>/tmp/%1$s.out
                """.formatted(name, options.isEmpty() ? "" : "&" + options)).ok();
        return new PsqlSession(pod, name).run("select 'open'", "open");
    }

    /** Does not wait for the answer. */
    PsqlSession send(String statements) {
        pod.shell("cat >>/tmp/%s.in <<'SQL'\n%s;\nSQL".formatted(name, statements))
                .ok();
        return this;
    }

    PsqlSession run(String statements, String answer) {
        return send(statements).await(answer);
    }

    PsqlSession await(String text) {
        Lab.await(name + " to print " + text)
                .atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(100))
                .until(this::output, output -> output.contains(text));
        return this;
    }

    String output() {
        return pod.shell("cat /tmp/" + name + ".out").ok();
    }

    /** As Ctrl-C does. */
    void cancel() {
        pod.shell("kill -INT $(</tmp/" + name + ".pid)").ok();
    }
}
