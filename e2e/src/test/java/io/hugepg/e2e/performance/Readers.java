package io.hugepg.e2e.performance;

import io.hugepg.e2e.support.ClientPod;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Select-only clients that keep the primary busy through the Service, and reconnect as soon as there is a new one. */
final class Readers {
    private static final int WINDOW_SECONDS = 5;
    private static final Pattern PROGRESS = Pattern.compile("progress: ([0-9.]+) s, ([0-9.]+) tps");

    /** Each primary that the clients reach gets a log of its own. */
    private static final String LOOP = """
            export PGCONNECT_TIMEOUT=2 PGTARGETSESSIONATTRS=primary
            for ((term = 0; ; )); do
              %s --client 8 --time 3600 --progress 1 --builtin select-only "$(<uri)&keepalives_idle=1&keepalives_interval=1&tcp_user_timeout=3000" &>/tmp/term-$term || true
              if grep -q ^progress /tmp/term-$term; then term=$((term + 1)); else sleep 0.05; fi
            done &>/dev/null </dev/null &
            """.formatted(Pgbench.RUN);

    /** It waits inside the pod, since each kubectl call takes CPU time from the clients. */
    private static final String WINDOW = """
            log=/tmp/term-%d
            seconds() { awk '/^progress/ { last = $2 } END { print int(last + 0.5) }' $log 2>/dev/null || echo 0; }
            from=%s
            until (($(seconds) >= from + %d)); do
              ((SECONDS < 90)) || { tail /tmp/term-*; exit 1; }
              sleep 0.5
            done
            echo $from
            cat $log
            """;

    private final ClientPod client;
    private int term;

    Readers(ClientPod client) {
        this.client = client;
        client.shell(LOOP).ok();
    }

    /** The transactions in each of the next five seconds. */
    List<Double> nextSeconds() {
        return window("$(($(seconds) + 1))");
    }

    /** The transactions in each of the first five seconds on the next primary, connecting included. */
    List<Double> firstSecondsOnNextPrimary() {
        term++;
        return window("0");
    }

    private List<Double> window(String start) {
        String output =
                client.shell(WINDOW.formatted(term, start, WINDOW_SECONDS)).ok();
        int from = Integer.parseInt(output.lines().findFirst().orElseThrow());
        List<Double> seconds = new ArrayList<>();
        PROGRESS.matcher(output).results().forEach(line -> {
            // pgbench skips a line when it is late, and the next one then covers both seconds.
            while (seconds.size() < Math.round(Double.parseDouble(line.group(1)))) {
                seconds.add(Double.parseDouble(line.group(2)));
            }
        });
        return seconds.subList(from, from + WINDOW_SECONDS);
    }
}
