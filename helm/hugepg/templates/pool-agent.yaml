{{- /* The operator starts the agent's pods. This gives it the place, the script and the right to. */ -}}
{{- with include "hugepg.agentNamespace" . }}
{{- $name := include "hugepg.name" $ -}}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ quote . }}
  labels:
    {{- include "hugepg.labels" $ | nindent 4 }}
    pod-security.kubernetes.io/enforce: privileged
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: pool-agent
  namespace: {{ quote . }}
  labels:
    {{- include "hugepg.labels" $ | nindent 4 }}
data:
  pool-agent.sh: |
    {{- $.Files.Get "files/pool-agent.sh" | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}-agent
  namespace: {{ quote . }}
  labels:
    {{- include "hugepg.labels" $ | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}-agent
  namespace: {{ quote . }}
  labels:
    {{- include "hugepg.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}-agent}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ $.Release.Namespace | quote }}}
{{- if and $.Values.admissionPolicies.nodes (include "hugepg.hasPolicies" $) }}
---
{{ include "hugepg.policy" (list $ "agent") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: {{ quote . }}}
    resourceRules:
      - {apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["*"], scope: Namespaced}
  matchConditions:
    - name: by-the-operator
      expression: request.userInfo.username == 'system:serviceaccount:{{ $.Release.Namespace }}:{{ $name }}'
  validations:
    - expression: >-
        request.operation == 'CREATE' && request.resource.resource == 'pods'
        && !has(object.spec.initContainers) && size(object.spec.containers) == 1
        && object.spec.?automountServiceAccountToken == optional.of(false)
        && object.spec.volumes.all(v, v.name == 'script' ? has(v.configMap) && v.configMap.name == 'pool-agent' : has(v.hostPath) || has(v.emptyDir))
        && object.spec.containers.all(c,
          c.image == '{{ include "hugepg.operatorImage" $ }}' && c.command == ['bash', '/script/pool-agent.sh']
          && c.args.all(word, word.matches('^[0-9]+$'))
          && c.volumeMounts.all(m, m.mountPath == (m.name == 'hugepg-landmark' ? '/tmp' : '/' + m.name)
            && m.name in ['script', 'hugepg-landmark', 'host', 'pools', 'compact', 'units', 'records'])
          && !has(c.env) && !has(c.envFrom) && !has(c.lifecycle)
          && !has(c.livenessProbe) && !has(c.readinessProbe) && !has(c.startupProbe))
      message: here hugepg's operator may only start the pool agent, and give it only numbers
      reason: Forbidden
{{- end }}
{{- end }}
