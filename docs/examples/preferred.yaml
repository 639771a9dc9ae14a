# Huge pages where a node has them free, else base pages. The HugePagesActive condition says which.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: staging
spec:
  storage:
    size: 2Gi
  resources:
    limits: {memory: 256Mi} # the operator adds the shared segment, so the buffers may be larger
  postgres:
    parameters:
      shared_buffers: 320MB
  hugePages:
    policy: Preferred
