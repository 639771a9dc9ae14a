# A new cluster that backs up to a shared volume. Give the claim a class that offers ReadWriteMany.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: backups
spec:
  storageClassName: shared
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi}
---
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: shop
spec:
  storage: {size: 1Gi}
  backup:
    repository:
      volume: {claimName: backups}
      path: /shop
    schedule: {full: "0 2 * * 0", incremental: "0 2 * * *"}
    retention: {fullBackups: 2}
