apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "hugepg.name" . }}-view
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  # Whoever may view a namespace sees its clusters. Node reports and pools need a cluster-wide binding.
  - apiGroups: [hugepg.io]
    resources:
      [postgresclusters, postgresclusters/status, postgresclusters/scale, postgresbackups, hugepagebenchmarks, hugepagenodes,
       hugepagepools]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "hugepg.name" . }}-edit
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  # Whoever may edit a namespace manages its clusters. Status stays the operator's.
  - apiGroups: [hugepg.io]
    resources: [postgresclusters, postgresclusters/scale, postgresbackups, hugepagebenchmarks]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
