package io.hugepg.e2e.support;

import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;

/** The operator as the chart installed it on the lab. */
public final class Operator {
    public static final String NAMESPACE = "hugepg-system";
    public static final String RELEASE = "hugepg";
    public static final String USER = "system:serviceaccount:" + NAMESPACE + ":" + RELEASE;
    static final String SELECTOR = "app.kubernetes.io/name=hugepg,app.kubernetes.io/component=operator";

    private Operator() {}

    /** Runs kubectl in the operator's namespace. */
    public static Outcome kubectl(String... arguments) {
        return Lab.feed("", List.of("kubectl", "--namespace", NAMESPACE), arguments);
    }

    public static List<Pod> pods() {
        return Lab.client()
                .pods()
                .inNamespace(NAMESPACE)
                .withLabelSelector(SELECTOR)
                .list()
                .getItems();
    }

    /** The name of the pod that holds the Lease; empty between two leaders. */
    public static String leader() {
        return kubectl("get", "lease", "hugepg", "-o", "jsonpath={.spec.holderIdentity}")
                .ok();
    }

    /** Runs something while no operator does. */
    public static void whileStopped(Runnable action) {
        try {
            kubectl("scale", "deployment/" + RELEASE, "--replicas=0").ok();
            Lab.await("the operator to stop").until(() -> pods().isEmpty());
            action.run();
        } finally {
            kubectl("scale", "deployment/" + RELEASE, "--replicas=1").ok();
            kubectl("rollout", "status", "deployment/" + RELEASE, "--timeout=5m")
                    .ok();
        }
    }

    /** The body of a page, such as {@code /metrics}, fetched through the metrics Service. */
    public static String get(String path) {
        String url = "/api/v1/namespaces/%s/services/%s-metrics:http/proxy%s".formatted(NAMESPACE, RELEASE, path);
        // A kubelet that has restarted counts its pods as unready until it has probed them again.
        return Lab.await("the operator's Service to answer")
                .until(() -> Lab.kubectl("get", "--raw", url), outcome -> outcome.exit() == 0)
                .ok();
    }

    /** How many passes a reconciler has finished without an error since the operator started. */
    public static long passes(String reconciler) {
        return get("/metrics")
                .lines()
                .filter(line -> line.startsWith("reconciliations_success_total{"))
                .filter(line -> line.contains("controller_name=\"" + reconciler + "\""))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    /** Upgrades the release with these Helm arguments on top of its values, and waits for the new leader. */
    public static void upgrade(String... arguments) {
        List<String> upgrade = List.of("helm", "upgrade", RELEASE, "helm/hugepg", "-n", NAMESPACE, "--reuse-values");
        Lab.feed("", upgrade, arguments).ok();
        kubectl("rollout", "status", "deployment/" + RELEASE, "--timeout=5m").ok();
        Lab.await("a running pod to hold the Lease").until(() -> {
            String leader = leader();
            return pods().stream()
                    .map(Pod::getMetadata)
                    .anyMatch(pod -> pod.getName().equals(leader) && pod.getDeletionTimestamp() == null);
        });
    }
}
