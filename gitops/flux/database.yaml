# A database in the namespace shop, which must exist. An application's Kustomization can name this one in dependsOn.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop
  namespace: flux-system
spec:
  interval: 1h
  retryInterval: 30s # until the operator's CRDs exist
  sourceRef: {kind: GitRepository, name: hugepg}
  path: gitops/kustomize/production
  targetNamespace: shop
  prune: true
  wait: true
  timeout: 15m
  # A benchmark is Ready once it has finished, even if it failed. This needs Flux 2.5 or later.
  healthCheckExprs:
    - apiVersion: hugepg.io/v1
      kind: HugePageBenchmark
      current: has(status.conditions) && status.conditions.exists(c, c.type == 'Passed' && c.status == 'True')
      failed: has(status.conditions) && status.conditions.exists(c, c.type == 'Passed' && c.status == 'False')
