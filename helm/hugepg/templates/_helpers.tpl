{{- define "hugepg.name" -}}
{{- ternary .Release.Name (printf "%s-hugepg" .Release.Name) (contains "hugepg" .Release.Name) | trunc 54 | trimSuffix "-" -}}
{{- end -}}

{{- define "hugepg.selector" -}}
app.kubernetes.io/name: hugepg
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/component: operator
{{- end -}}

{{- define "hugepg.labels" -}}
{{ include "hugepg.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" | trunc 63 | quote }}
{{- end -}}

{{/* Takes (list ROOT LABELS): the chart's labels, and those. */}}
{{- define "hugepg.labelsWith" -}}
{{- merge (include "hugepg.labels" (first .) | fromYaml) (last . | default dict) | include "hugepg.strings" -}}
{{- end -}}

{{/* Only evaluated for an image that is not given explicitly. */}}
{{- define "hugepg.registry" -}}
{{- if not .Values.registry -}}
{{- fail "hugepg's images are not published, so the chart has no default registry. Build and push them with `operator/images/publish REGISTRY`, then install with --set registry=REGISTRY (or set both image.repository and postgres.image)." -}}
{{- end -}}
{{- regexReplaceAll "^[a-z]+://|/+$" .Values.registry "" -}}
{{- end -}}

{{- define "hugepg.operatorImage" -}}
{{- if .Values.image.repository -}}{{ .Values.image.repository }}{{- else -}}{{ include "hugepg.registry" . }}/operator{{- end -}}
:{{ include "hugepg.text" (.Values.image.tag | default .Chart.AppVersion) }}
{{- end -}}

{{- define "hugepg.postgresImage" -}}
{{- if .Values.postgres.image -}}{{ .Values.postgres.image }}{{- else -}}{{ include "hugepg.registry" . }}/postgres:17{{- end -}}
{{- end -}}

{{/* A scalar as it was typed. Helm reads a values file's 20260101 as a float, and would print 2.0260101e+07. */}}
{{- define "hugepg.text" -}}
{{- if kindIs "float64" . -}}{{ int64 . }}{{- else -}}{{ . }}{{- end -}}
{{- end -}}

{{/* A map with every value quoted, as labels and annotations must be. */}}
{{- define "hugepg.strings" -}}
{{- $strings := dict -}}
{{- range $key, $value := . -}}{{- $_ := set $strings $key (include "hugepg.text" $value) -}}{{- end -}}
{{- toYaml $strings -}}
{{- end -}}

{{/* A map as k=v,k=v. */}}
{{- define "hugepg.pairs" -}}
{{- $pairs := list -}}
{{- range $key, $value := . -}}{{- $pairs = append $pairs (printf "%s=%s" $key (include "hugepg.text" $value)) -}}{{- end -}}
{{- join "," $pairs -}}
{{- end -}}

{{/* Pull secrets, each a name or {name: NAME}, as a comma list. */}}
{{- define "hugepg.secretNames" -}}
{{- $names := list -}}
{{- range . -}}
{{- if kindIs "string" . -}}{{- $names = append $names . -}}{{- else -}}{{- $names = append $names .name -}}{{- end -}}
{{- end -}}
{{- join "," $names -}}
{{- end -}}

{{/* Not empty where ValidatingAdmissionPolicy is served by default. `helm template` knows a version, but no kinds. */}}
{{- define "hugepg.hasPolicies" -}}
{{- if semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version -}}true{{- end -}}
{{- end -}}

{{/* Takes (list ROOT SUFFIX): the binding that enforces a policy, and then the head of that policy. */}}
{{- define "hugepg.policy" -}}
{{- $name := printf "%s-%s" (include "hugepg.name" (first .)) (last .) -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "hugepg.labels" (first .) | nindent 4 }}
spec: {policyName: {{ $name }}, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels:
    {{- include "hugepg.labels" (first .) | nindent 4 }}
{{- end -}}

{{/* Empty while the pool agent is off. */}}
{{- define "hugepg.agentNamespace" -}}
{{- if (.Values.poolAgent).enabled -}}
{{- $namespace := .Values.poolAgent.namespace | default (printf "%s-agent" (include "hugepg.name" .)) -}}
{{- if eq $namespace .Release.Namespace -}}
{{- fail "poolAgent.namespace is the release's own, and the agent needs one that admits privileged pods. Name a new one." -}}
{{- end -}}
{{- $namespace -}}
{{- end -}}
{{- end -}}
