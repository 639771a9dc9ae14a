{{- /* RBAC cannot narrow a patch to some fields, so this does. */ -}}
{{- if and .Values.admissionPolicies.nodes (include "hugepg.hasPolicies" .) }}
{{ include "hugepg.policy" (list . "nodes") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [nodes]}
  matchConditions:
    - name: by-the-operator
      expression: request.userInfo.username == 'system:serviceaccount:{{ .Release.Namespace }}:{{ include "hugepg.name" . }}'
  variables:
    - {name: now, expression: "object.metadata.?labels.orValue({})"}
    - {name: before, expression: "oldObject.metadata.?labels.orValue({})"}
    - name: changed
      expression: >-
        variables.now.filter(key, !(key in variables.before) || variables.before[key] != variables.now[key])
        + variables.before.filter(key, !(key in variables.now))
  validations:
    # hugepg.io/stated-preemption is an administrator's word, which the operator only reads.
    - expression: variables.changed.all(key, key.startsWith('hugepg.io/') && key != 'hugepg.io/stated-preemption')
      message: hugepg's operator may change only its own hugepg.io/ labels on a node, and no other label
      reason: Forbidden
    - expression: >-
        {{- if include "hugepg.agentNamespace" . }}
        dyn(object.spec).all(field, field == 'taints' || (field in dyn(oldObject.spec) && dyn(object.spec)[field] == dyn(oldObject.spec)[field]))
        && dyn(oldObject.spec).all(field, field == 'taints' || field in dyn(object.spec))
        && object.spec.?taints.orValue([]).filter(t, t.key != 'hugepg.io/resizing-pool' || t.effect != 'NoSchedule')
          == oldObject.spec.?taints.orValue([]).filter(t, t.key != 'hugepg.io/resizing-pool' || t.effect != 'NoSchedule')
        {{- else }}
        object.?spec == oldObject.?spec
        {{- end }}
        && object.metadata.?annotations == oldObject.metadata.?annotations
        && object.metadata.?finalizers == oldObject.metadata.?finalizers
        && object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences
        && object.metadata.?generateName == oldObject.metadata.?generateName
      message: hugepg's operator may change only its own hugepg.io/ labels on a node, and no other field
      reason: Forbidden
{{- end }}
