# Builds a patch for Argo CD's ConfigMap. Merge it in: applying it would drop that ConfigMap's other settings.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: argocd-cm
    options: {disableNameSuffixHash: true}
    files:
      - resource.customizations.health.hugepg.io_HugePageBenchmark=HugePageBenchmark.lua
      - resource.customizations.health.hugepg.io_HugePageNode=HugePageNode.lua
      - resource.customizations.health.hugepg.io_HugePagePool=HugePagePool.lua
      - resource.customizations.health.hugepg.io_PostgresBackup=PostgresBackup.lua
      - resource.customizations.health.hugepg.io_PostgresCluster=PostgresCluster.lua
