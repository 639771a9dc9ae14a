package io.hugepg.e2e.support;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.Map;

/** One instance of a cluster, such as {@code shop-1}. */
public record LabInstance(Sandbox sandbox, String name) {

    public String podName() {
        return name + "-0";
    }

    public Pod pod() {
        return Lab.client()
                .pods()
                .inNamespace(sandbox.namespace())
                .withName(podName())
                .require();
    }

    public String node() {
        return pod().getSpec().getNodeName();
    }

    /** What the {@code postgres} container requests of a resource, in its base unit; 0 if nothing. */
    public long request(String resource) {
        return amount(resources().getRequests(), resource);
    }

    /** The {@code postgres} container's limit on a resource, in its base unit; 0 if it has none. */
    public long limit(String resource) {
        return amount(resources().getLimits(), resource);
    }

    /** Runs a bash script in the pod's default container. */
    public Outcome shell(String script) {
        return sandbox.kubectl("exec", "--quiet", podName(), "--", "bash", "-euo", "pipefail", "-c", script);
    }

    /** Runs SQL through a bare psql, as the superuser. Rows come back one a line, with {@code |} between columns. */
    public Outcome psql(String statements) {
        return sandbox.feed(
                statements, "exec", "-i", "--quiet", podName(), "--", "psql", "-XqAt", "-v", "ON_ERROR_STOP=1");
    }

    /** As {@link #psql}, and fails the test on an error. */
    public String sql(String statements) {
        return psql(statements).ok();
    }

    /** Waits until a query gives this answer, however often the server is away meanwhile. */
    public void awaitSql(String query, String answer) {
        Lab.await(name + " to answer " + answer + " to: " + query)
                .until(() -> psql(query).out().strip(), answer::equals);
    }

    /** Signals the processes whose command line matches, and fails if there is none. */
    public void signal(String signal, String pattern) {
        shell("kill -%s $(grep -lsaE '%s' /proc/[0-9]*/cmdline | cut -d/ -f3)".formatted(signal, pattern))
                .ok();
    }

    /** Gives this primary WAL that its replicas will never get. */
    public void diverge() {
        shell("""
                export PGOPTIONS='-c synchronous_commit=local -c default_transaction_read_only=off -c statement_timeout=0 -c transaction_timeout=0'
                kill -STOP $(psql -XAtc "select pid from pg_stat_replication where state = 'streaming'")
                psql -Xc 'create table unseen as select generate_series(1, 1000)'
                """).ok();
    }

    /** Runs a script that outlives the call. */
    public void background(String script) {
        shell("(set +eu +o pipefail; " + script + ") </dev/null &>>/tmp/background.log &")
                .ok();
    }

    /** Runs something while its pod is gone. Its volume ties it to its node, which is cordoned meanwhile. */
    public void whileAway(Runnable action) {
        String node = node();
        try {
            Lab.kubectl("cordon", node).ok();
            sandbox.kubectl("delete", "pod", podName()).ok();
            action.run();
        } finally {
            Lab.kubectl("uncordon", node).ok();
        }
    }

    /** Fills so many WAL files, and lets go of those that nothing holds. */
    public void writeWal(int files) {
        sql("select pg_logical_emit_message(false, '', ''), pg_switch_wal();\n".repeat(files) + "checkpoint;");
    }

    public int restarts() {
        return pod().getStatus().getContainerStatuses().get(0).getRestartCount();
    }

    public String log() {
        return sandbox.kubectl("logs", podName(), "-c", "postgres").ok();
    }

    private ResourceRequirements resources() {
        return pod().getSpec().getContainers().stream()
                .filter(container -> container.getName().equals("postgres"))
                .findFirst()
                .orElseThrow()
                .getResources();
    }

    private static long amount(Map<String, Quantity> quantities, String resource) {
        return quantities
                .getOrDefault(resource, new Quantity("0"))
                .getNumericalAmount()
                .longValue();
    }
}
