# Two instances behind two PgBouncer pods. Applications connect with pooler-uri in the Secret shop-app.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: shop
spec:
  instances: 2
  storage:
    size: 1Gi
  pooler: {}
