# The operator, from your copy of this repository.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: hugepg
  namespace: flux-system
spec:
  interval: 5m
  url: https://git.example.com/hugepg.git
  ref: {branch: main}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: hugepg
  namespace: flux-system
spec:
  interval: 1h
  releaseName: hugepg
  targetNamespace: hugepg-system
  storageNamespace: hugepg-system
  install: {createNamespace: true}
  chart:
    spec:
      chart: helm/hugepg
      sourceRef: {kind: GitRepository, name: hugepg}
  values:
    registry: registry.example.com/hugepg
