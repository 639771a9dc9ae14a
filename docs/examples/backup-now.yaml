# One more backup of the cluster in backup-volume.yaml.
apiVersion: hugepg.io/v1
kind: PostgresBackup
metadata:
  name: before-migration
spec:
  cluster: shop
  type: Incremental
