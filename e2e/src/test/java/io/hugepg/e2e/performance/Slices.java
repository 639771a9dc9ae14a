package io.hugepg.e2e.performance;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import java.util.ArrayList;
import java.util.List;

/** Two servers under pgbench in turns so short that both meet the same machine. {@code slices.py} runs them. */
record Slices(List<Round> throughput, List<Round> cpu) {

    private static final int SCALE = 10;

    /** Loads the server, and lets the client read its container's CPU time. */
    static void prepare(ClientPod client, String server, LabInstance primary) {
        client.shell(Pgbench.SIGN_IN + Pgbench.load(SCALE) + " --host " + server + "-rw")
                .ok();
        primary.sql("""
    \\connect app
    create function cpu_seconds() returns float8 security definer return coalesce(
      pg_read_file('/sys/fs/cgroup/cpuacct/cpuacct.usage', true)::float8 / 1e9,
      substring(pg_read_file('/sys/fs/cgroup/cpu.stat', true) from 'usage_usec (\\d+)')::float8 / 1e6);
    analyze;
    checkpoint;
    set enable_seqscan = off;
    select count(filler) from pgbench_accounts where aid > 0;
    """);
    }

    /** Each call into the pod has a time limit, so it runs twenty rounds. */
    static Slices of(ClientPod client, String ours, String baseline, String workload, int usualRounds) {
        List<String> lines = new ArrayList<>();
        for (int left = Round.count(usualRounds); left > 0; left -= 20) {
            lines.addAll(client.shell("%spython3 - %s-rw %s-rw %d %s --client 8 --builtin %s <<'PYTHON'\n%sPYTHON"
                            .formatted(
                                    Pgbench.SIGN_IN,
                                    ours,
                                    baseline,
                                    Math.min(20, left),
                                    Pgbench.RUN,
                                    workload,
                                    Lab.read("e2e/src/test/resources/slices.py")))
                    .ok()
                    .lines()
                    .toList());
        }
        return new Slices(
                lines.stream().map(line -> Round.read(line, 0)).toList(),
                lines.stream().map(line -> Round.read(line, 1)).toList());
    }

    List<Comparison> compare(String measure, Target target, double shareOfCores, String remark) {
        return List.of(
                new Comparison(
                        measure,
                        "tps",
                        target,
                        throughput.stream()
                                .map(round -> round.crediting(shareOfCores))
                                .toList(),
                        remark),
                new Comparison(
                        "The server's CPU time for each of those transactions", "µs", new Target.None(), cpu, ""));
    }
}
