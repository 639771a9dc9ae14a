# Guaranteed QoS. The pod keeps off nodes that charge huge pages to the memory limit.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: ledger
spec:
  storage:
    size: 2Gi
  resources:
    limits: {cpu: "1", memory: 512Mi} # shared_buffers defaults to a quarter of this
  hugePages:
    addToMemoryLimit: false
