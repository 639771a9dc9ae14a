apiVersion: hugepg.io/v1
kind: PostgresCluster
metadata:
  name: {{ .Release.Name }}
spec:
  {{- toYaml .Values.database | nindent 2 }}
