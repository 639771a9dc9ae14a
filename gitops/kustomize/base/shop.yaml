apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: shop
spec:
  storage: {size: 10Gi}
  resources:
    limits: {memory: 1Gi}
  postgres:
    parameters:
      log_min_duration_statement: 500ms
