package io.hugepg.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A client that writes through the Service without a pause, and records each row that was acknowledged. */
public record Writer(Cluster cluster, ClientPod pod) {
    /** Starts one on node4, which holds no instance on huge pages and is never cut or drained. */
    public static Writer start(Cluster cluster) {
        return start(cluster, "node4");
    }

    public static Writer start(Cluster cluster, String node) {
        Sandbox sandbox = cluster.sandbox();
        ClientPod pod =
                ClientPod.start(sandbox, cluster.name() + "-app", "writer-" + cluster.name() + "-" + node, node);
        pod.shell("psql \"$(<uri)\" -c 'create table if not exists written (writer text, number int)'")
                .ok();
        String script = Lab.read("e2e/src/test/resources/writer.py");
        sandbox.feed(script, "exec", "-i", pod.name(), "--", "tee", "/tmp/writer.py")
                .ok();
        pod.shell("touch /tmp/acknowledged; setsid python3 /tmp/writer.py " + pod.name() + " </dev/null &>/tmp/log &")
                .ok();
        return new Writer(cluster, pod).awaitProgress();
    }

    public List<String> acknowledged() {
        return pod.shell("cat /tmp/acknowledged").ok().lines().toList();
    }

    /** Waits until rows are being acknowledged. */
    public Writer awaitProgress() {
        int before = acknowledged().size();
        Lab.await(pod.name() + " to write").until(() -> acknowledged().size() > before + 3);
        return this;
    }

    /** Asserts that it writes again, and that the primary has every row that was ever acknowledged. */
    public void assertNothingLost() {
        awaitProgress();
        Set<String> lost = new TreeSet<>(acknowledged());
        pod.shell("psql \"$(<uri)\" -XAtc \"select number from written where writer = '" + pod.name() + "'\"")
                .ok()
                .lines()
                .forEach(lost::remove);
        assertThat(lost).as("acknowledged rows that the primary lacks").isEmpty();
    }

    /** How many of twenty new connections reach a primary. */
    public int connectionsOfTwenty() {
        return (int) pod.shell(
                        "for i in {1..20}; do PGCONNECT_TIMEOUT=2 psql \"$(<uri)\" -XAtc 'select pg_is_in_recovery()' || true; done")
                .ok()
                .lines()
                .filter("f"::equals)
                .count();
    }
}
