# A copy of the cluster in backup-volume.yaml, with all that it has archived.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: copy
spec:
  storage: {size: 1Gi}
  restore:
    repository:
      volume: {claimName: backups}
      path: /shop # the source's status.backup.path
