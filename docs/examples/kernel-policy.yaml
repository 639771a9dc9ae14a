# Only nodes whose kernel is known to be from 6.1 to 6.18 and not to use lazy preemption.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: orders
spec:
  storage:
    size: 2Gi
  kernel:
    minVersion: "6.1"
    maxVersion: "6.18"
    excludePreemption: [lazy]
