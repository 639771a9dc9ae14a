apiVersion: v1
kind: Service
metadata:
  name: {{ include "hugepg.name" . }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
  annotations:
    prometheus.io/scrape: "true"
    prometheus.io/port: "8080"
    prometheus.io/path: /metrics
spec:
  selector:
    {{- include "hugepg.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
