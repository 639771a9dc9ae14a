apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-load
data:
  lookup.sql: |
    \set id random(1, 100000)
    select * from orders where id = :id;
  reprice.sql: |
    \set id random(1, 100000)
    update orders set total = total + 1 where id = :id;
---
apiVersion: hugepg.io/v1
kind: HugePageBenchmark
metadata:
  name: shop
spec:
  workload: custom
  scripts: {configMap: shop-load}
  cluster: shop
  data: Backup
