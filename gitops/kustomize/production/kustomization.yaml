# Three large instances. A patch merges maps such as parameters, and replaces lists such as hba whole.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
patches:
  - patch: |
      apiVersion: hugepg.io/v1
      kind: PostgresCluster
      metadata: {name: shop}
      spec:
        instances: 3
        storage: {size: 100Gi}
        resources:
          limits: {cpu: "8", memory: 16Gi}
        postgres:
          parameters: {shared_buffers: 32GB, max_connections: 500}
