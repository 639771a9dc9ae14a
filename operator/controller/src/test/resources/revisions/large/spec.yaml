instances: 3
image: registry.example.com/postgres:17.6
durability: StrictSynchronous
storage: {size: 500Gi, storageClassName: fast}
resources: {requests: {cpu: 4500m}, limits: {cpu: 8, memory: 16Gi, ephemeral-storage: 1G}}
postgres:
  parameters:
    shared_buffers: 32 Gi
    wal_buffers: 0.0625GB
    max_connections: 500
    wal_level: logical
    shared_preload_libraries: pg_stat_statements, auto_explain
    statement_timeout: 1h30m
    random_page_cost: 1.1
