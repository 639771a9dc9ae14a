package io.hugepg.core.pool;

import java.util.Set;

/** A profile for the Node Tuning Operator. A PerformanceProfile would also demand that the CPUs be partitioned. */
final class OpenShift {
    private static final Set<String> BUILT_IN_POOLS = Set.of("master", "worker");

    private OpenShift() {}

    static String manifests(Reservation reservation) {
        String pool = reservation.pool();
        String tuned = """
                # Apply this with oc apply -f. The pool's nodes reboot, one at a time.
                apiVersion: tuned.openshift.io/v1
                kind: Tuned
                metadata:
                  name: %1$s-hugepages
                  namespace: openshift-cluster-node-tuning-operator
                spec:
                  profile:
                    - name: %1$s-hugepages
                      data: |
                        [main]
                        summary=Huge pages for PostgreSQL
                        include=%3$s
                        [bootloader]
                        cmdline_hugepg=%2$s
                  recommend:
                    - profile: %1$s-hugepages
                      priority: 25
                      machineConfigLabels:
                        machineconfiguration.openshift.io/role: "%1$s"
                """.formatted(
                        pool,
                        Linux.arguments(reservation),
                        pool.equals("master") ? "openshift-control-plane" : "openshift-node");
        return BUILT_IN_POOLS.contains(pool) ? tuned : tuned + machineConfigPool(pool);
    }

    private static String machineConfigPool(String pool) {
        return """
                ---
                # Leave this out if the pool exists. A node joins it with: oc label node NODE node-role.kubernetes.io/%1$s=
                apiVersion: machineconfiguration.openshift.io/v1
                kind: MachineConfigPool
                metadata:
                  name: "%1$s"
                spec:
                  nodeSelector:
                    matchLabels:
                      node-role.kubernetes.io/%1$s: ""
                  machineConfigSelector:
                    matchExpressions:
                      - key: machineconfiguration.openshift.io/role
                        operator: In
                        values: [worker, "%1$s"]
                """.formatted(pool);
    }
}
