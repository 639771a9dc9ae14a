# 1Gi pages, whatever the node's default huge page size is. The request is rounded up to whole pages.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: warehouse
spec:
  storage:
    size: 2Gi
  postgres:
    parameters:
      shared_buffers: 900MB
  hugePages:
    size: 1Gi
