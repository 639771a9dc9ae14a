# Base pages against huge pages on every node pool, at about two minutes a pool.
apiVersion: hugepg.io/v1
kind: HugePageBenchmark
metadata:
  name: quick
spec:
  profile: Quick
