package io.hugepg.e2e.support;

/**
 * The API server's own count of the operator's writes to one namespace, no-op patches included. A FlowSchema that
 * matches only those requests gives them a series of their own in its metrics.
 */
public final class OperatorWrites implements AutoCloseable {
    private final String schema;

    private OperatorWrites(String schema) {
        this.schema = schema;
    }

    /** Starts counting. */
    public static OperatorWrites to(Sandbox sandbox) {
        String namespace = sandbox.namespace();
        Lab.apply("""
                apiVersion: flowcontrol.apiserver.k8s.io/v1
                kind: FlowSchema
                metadata: {name: %1$s}
                spec:
                  matchingPrecedence: 500
                  priorityLevelConfiguration: {name: workload-low}
                  rules:
                  - subjects: [{kind: User, user: {name: "%2$s"}}]
                    resourceRules:
                    - verbs: [create, update, patch, delete, deletecollection]
                      apiGroups: ["*"]
                      resources: ["*"]
                      namespaces: [%1$s]
                """.formatted(namespace, Operator.USER)).ok();
        Lab.kubectl("wait", "--for=condition=Dangling=False", "flowschema/" + namespace)
                .ok();
        return new OperatorWrites(namespace);
    }

    public long count() {
        return Lab.kubectl("get", "--raw", "/metrics")
                .ok()
                .lines()
                .filter(line -> line.startsWith("apiserver_flowcontrol_dispatched_requests_total{"))
                .filter(line -> line.contains("flow_schema=\"" + schema + "\""))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    @Override
    public void close() {
        Lab.kubectl("delete", "flowschema", schema).ok();
    }
}
