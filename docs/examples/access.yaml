# A group, a service that owns its database, and a reader. kubectl get hpg shop -o yaml lists their Secrets.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: shop
spec:
  instances: 2
  storage: {size: 1Gi}
  roles:
    - name: readers
      memberOf: [pg_read_all_data]
    - name: billing
      login: true
    - name: reporting
      login: true
      memberOf: [readers]
      connectionLimit: 5
      database: invoices
  databases:
    - name: invoices
      owner: billing
      extensions: [pg_trgm]
  networkPolicy: {}
