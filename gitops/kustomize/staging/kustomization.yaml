# One small instance, which also runs on nodes with no huge pages.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
patches:
  - patch: |
      apiVersion: hugepg.io/v1
      kind: PostgresCluster
      metadata: {name: shop}
      spec:
        hugePages: {policy: Preferred}
