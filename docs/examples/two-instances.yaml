# A primary and a synchronous replica, each on 2Mi pages that are sized for it.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: shop
spec:
  instances: 2
  storage:
    size: 2Gi
  resources:
    requests: {cpu: 100m}
    limits: {memory: 512Mi} # outside the shared segment
  postgres:
    parameters:
      shared_buffers: 256MB
