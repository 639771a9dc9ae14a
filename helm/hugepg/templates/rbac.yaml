{{- /* docs/reference/security.md lists each permission, and PermissionsIT holds it to that. */ -}}
{{- $name := include "hugepg.name" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
rules:
  # Reads specs, and never writes one.
  - apiGroups: [hugepg.io]
    resources: [postgresclusters, hugepagebenchmarks, hugepagepools]
    verbs: [get, list, watch]
  # Reads requests for backups, and makes, labels and removes those of a schedule.
  - apiGroups: [hugepg.io]
    resources: [postgresbackups]
    verbs: [get, list, watch, create, patch, delete]
  # Keeps one report for each node.
  - apiGroups: [hugepg.io]
    resources: [hugepagenodes]
    verbs: [get, list, watch, create, delete]
  # Reports what it observed.
  - apiGroups: [hugepg.io]
    resources:
      [postgresclusters/status, hugepagebenchmarks/status, hugepagenodes/status, hugepagepools/status, postgresbackups/status]
    verbs: [patch]
  # Reads capacity and kernels, and writes the hugepg.io/* labels.
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch, patch]
  # Counts every pod's requests, and replaces instances' pods. It annotates them, and grants patch to Patroni.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, patch, delete]
  # Reads what a benchmark printed, and why an instance did not start.
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  # The fit check counts quota and default limits.
  - apiGroups: [""]
    resources: [resourcequotas, limitranges]
    verbs: [get, list, watch]
  # The fit check counts a volume's node affinity.
  - apiGroups: [""]
    resources: [persistentvolumes]
    verbs: [get]
  # A rebuild is refused if its new claim would have no class, and a backup claim if it would never bind.
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [get]
  # One StatefulSet for each instance, and the pooler's Deployment.
  - apiGroups: [apps]
    resources: [statefulsets, deployments]
    verbs: [get, list, watch, create, patch, delete]
  # A Job asks Postgres for the size of its shared memory, or runs a benchmark.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, create, delete]
  # Makes a drain wait for the switchover.
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  # spec.networkPolicy.
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  # Settings, scripts and Patroni's state.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, patch, update, delete]
  # Each instance's volume.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, patch, delete]
  # NAME-rw, NAME-ro and NAME-r, and the identity that Patroni runs as. A pooler has its own, which go with it.
  - apiGroups: [""]
    resources: [services, serviceaccounts]
    verbs: [get, list, watch, create, patch, delete]
  # Patroni's Role, and the pooler's. With neither escalate nor bind, they can hold only what this role holds.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: [get, list, watch, create, patch, delete]
  # Passwords and certificates, by name: no list and no watch.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, create, patch, update]
  # Tells users what happened.
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
rules:
  # Leader election. A create cannot be limited by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  # Takes, renews and gives up its own Lease.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [hugepg]
    verbs: [get, update, patch]
  {{- if .Values.probe.enabled }}
  # Node probes, the only pods that it creates itself.
  - apiGroups: [""]
    resources: [pods]
    verbs: [create]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
