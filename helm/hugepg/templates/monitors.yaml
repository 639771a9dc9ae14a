{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "hugepg.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "hugepg.labelsWith" (list . $monitoring.labels) | nindent 4 }}
spec:
  namespaceSelector:
    matchNames: [{{ .Release.Namespace | quote }}]
  selector:
    matchLabels:
      {{- include "hugepg.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /metrics
      interval: {{ $monitoring.interval }}
      # A series's namespace is that of its cluster, and would otherwise be renamed exported_namespace.
      honorLabels: true
      relabelings:
        - {action: replace, targetLabel: job, replacement: hugepg-operator}
{{- end }}
{{- if $monitoring.podMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "hugepg.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "hugepg.labelsWith" (list . $monitoring.labels) | nindent 4 }}
spec:
  namespaceSelector:
    any: true
  selector:
    matchLabels:
      app.kubernetes.io/managed-by: hugepg
  podMetricsEndpoints:
    - port: metrics
      path: /metrics
      interval: {{ $monitoring.interval }}
      relabelings:
        - {action: replace, targetLabel: job, replacement: hugepg-postgres}
        - {action: replace, targetLabel: postgres_cluster, sourceLabels: [__meta_kubernetes_pod_label_hugepg_io_cluster]}
    - port: pooler-metrics
      path: /metrics
      interval: {{ $monitoring.interval }}
      relabelings:
        - {action: replace, targetLabel: job, replacement: hugepg-pooler}
        - {action: replace, targetLabel: postgres_cluster, sourceLabels: [__meta_kubernetes_pod_label_hugepg_io_pooler_of]}
{{- end }}
