{{- /* A database superuser can use the token with which Patroni patches its pods, and the operator believes those pods. */ -}}
{{- if and .Values.admissionPolicies.instances (include "hugepg.hasPolicies" .) }}
{{ include "hugepg.policy" (list . "instances") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    objectSelector:
      matchExpressions: [{key: hugepg.io/cluster, operator: Exists}]
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [pods]}
  matchConditions:
    - name: by-an-instance
      expression: >-
        request.userInfo.username == 'system:serviceaccount:' + request.namespace + ':'
        + oldObject.metadata.?labels[?'hugepg.io/cluster'].orValue('') + '-postgres'
  variables:
    - {name: now, expression: "object.metadata.?labels.orValue({})"}
    - {name: before, expression: "oldObject.metadata.?labels.orValue({})"}
    - name: changed
      expression: >-
        variables.now.filter(key, !(key in variables.before) || variables.before[key] != variables.now[key])
        + variables.before.filter(key, !(key in variables.now))
  # Other fields stay open: a mutating webhook may touch them, and Patroni's own patch must not fail for that.
  validations:
    - expression: >-
        variables.changed.all(key, key == 'hugepg.io/role' || !(key.startsWith('hugepg.io/') || key == 'app.kubernetes.io/managed-by'))
        && object.metadata.?annotations[?'hugepg.io/shape'] == oldObject.metadata.?annotations[?'hugepg.io/shape']
        && object.spec.?tolerations == oldObject.spec.?tolerations
      message: an instance may not change its pod's tolerations, its hugepg.io/shape, or any of hugepg's labels but hugepg.io/role
      reason: Forbidden
{{- end }}
