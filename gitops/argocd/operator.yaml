# The operator, from your copy of this repository.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: hugepg
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/hugepg.git
    targetRevision: main
    path: helm/hugepg
    helm:
      valuesObject:
        registry: registry.example.com/hugepg
  destination:
    server: https://kubernetes.default.svc
    namespace: hugepg-system
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true, ServerSideApply=true]
