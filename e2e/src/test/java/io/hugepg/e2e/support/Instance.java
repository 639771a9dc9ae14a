package io.hugepg.e2e.support;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.Map;

/** One instance of a cluster, such as {@code shop-1}. */
public record Instance(Sandbox sandbox, String name) {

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
