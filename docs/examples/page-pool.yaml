# Reserves what the databases on these nodes need. The chart must have poolAgent.enabled: true.
apiVersion: hugepg.io/v1
kind: HugePagePool
metadata:
  name: db
spec:
  nodeSelector: {pool: db}
