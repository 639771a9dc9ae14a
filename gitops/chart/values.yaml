# The PostgresCluster's spec.
database:
  storage: {size: 1Gi}
