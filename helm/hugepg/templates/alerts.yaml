{{- with .Values.monitoring.rules }}
{{- if .enabled }}
{{- $docs := .docsUrl | default "docs" | trimSuffix "/" }}
{{- $disabled := .disabled | default list }}
{{- $known := list }}
{{- $groups := list }}
{{- range ($.Files.Get "files/alerts.yaml" | fromYaml).groups }}
  {{- $rules := list }}
  {{- range .rules }}
    {{- $known = append $known .alert }}
    {{- $_ := set .annotations "runbook_url" (printf "%s/%s" $docs .annotations.runbook_url) }}
    {{- if not (has .alert $disabled) }}{{ $rules = append $rules . }}{{ end }}
  {{- end }}
  {{- if $rules }}{{ $groups = append $groups (dict "name" .name "rules" $rules) }}{{ end }}
{{- end }}
{{- range $disabled }}
  {{- if not (has . $known) }}
    {{- fail (printf "monitoring.rules.disabled names %s, which is none of: %s." . (join ", " $known)) }}
  {{- end }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "hugepg.name" $ }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "hugepg.labelsWith" (list $ $.Values.monitoring.labels) | nindent 4 }}
spec:
  groups:
    {{- toYaml $groups | nindent 4 }}
{{- end }}
{{- end }}
