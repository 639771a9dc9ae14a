# A production database. It needs the Secret store, with the bucket's keys and a passphrase.
apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: shop
spec:
  instances: 3
  durability: StrictSynchronous # every acknowledged commit is on two instances
  deletionPolicy: Retain # deleting this resource keeps the volumes and credentials
  metadata:
    labels: {cost-center: shop} # on every pod, claim, Service and Secret
  storage:
    size: 500Gi
    growTo: 2Ti
    storageClassName: fast # one that allows volume expansion
  walStorage:
    size: 100Gi
    storageClassName: fast
  resources:
    requests: {cpu: "8", memory: 16Gi} # memory outside the shared segment
    limits: {memory: 16Gi}
  hugePages:
    policy: Required
    size: 2Mi # the size that the nodes reserve
  postgres:
    parameters:
      shared_buffers: 32GB
      max_connections: 300
      work_mem: 16MB
      random_page_cost: 1.1 # for SSDs
      idle_in_transaction_session_timeout: 10min
      log_min_duration_statement: 1s
      log_lock_waits: "on"
      track_io_timing: "on"
  roles:
    - name: orders # connects with the Secret shop-role-orders
      login: true
  databases:
    - name: orders
      owner: orders
      localeProvider: icu
      locale: en-US
      extensions: [pg_stat_statements, vector]
  pod:
    labels: {tier: database}
  services:
    rw:
      labels: {tier: database}
  tls:
    extraNames: [shop-db.example.com]
  networkPolicy:
    from:
      - podSelector:
          matchLabels: {shop-client: "true"}
  backup:
    repository:
      s3: {bucket: backups, region: eu-west-1, credentialsSecret: store}
      encryptionSecret: store
    schedule: {full: "0 2 * * 0", incremental: "0 2 * * *"}
    retention: {fullBackups: 4}
