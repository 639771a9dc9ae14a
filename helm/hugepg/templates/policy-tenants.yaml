{{- /* The operator makes pods on a user's word. What reaches beyond a namespace needs the user's own right to do that. */ -}}
{{- if and .Values.admissionPolicies.tenants (include "hugepg.hasPolicies" .) }}
{{- $remedy := "needs the right to create pods in this namespace, or the verb escalate on postgresclusters.hugepg.io" }}
{{ include "hugepg.policy" (list . "tenants") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [hugepg.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [postgresclusters]}
      - {apiGroups: [hugepg.io], apiVersions: [v1], operations: [CREATE], resources: [hugepagebenchmarks]}
  variables:
    - name: trusted
      expression: >-
        authorizer.group('').resource('pods').namespace(request.namespace).check('create').allowed()
        || authorizer.group('hugepg.io').resource('postgresclusters').namespace(request.namespace).check('escalate').allowed()
    - {name: now, expression: "dyn(object).?spec.orValue({})"}
    - {name: before, expression: "oldObject == null ? dyn({}) : dyn(oldObject).?spec.orValue({})"}
  # A field may stay as a trusted user set it, or be removed.
  validations:
    {{- range list "scheduling.tolerations" "scheduling.priorityClassName" "pooler.scheduling.tolerations" "pooler.scheduling.priorityClassName" "serviceAccountAnnotations" }}
    {{- $path := replace "." ".?" . }}
    - expression: >-
        size(variables.now.?{{ $path }}.orValue(dyn(''))) == 0
        || variables.now.?{{ $path }} == variables.before.?{{ $path }} || variables.trusted
      message: spec.{{ . }} reaches beyond the namespace, so setting it {{ $remedy }}
      reason: Forbidden
    {{- end }}
    {{- /* spec.metadata reaches the pods, the Services and the ServiceAccount, so it counts as each of them. */}}
    {{- range list "metadata.labels" "metadata.annotations" "pod.labels" "pod.annotations" "pod.env" "pod.envFrom" "pod.volumes" "pod.volumeMounts" "pod.sidecars" "pod.securityContext" "services.rw" "services.ro" "services.r" "services.pooler" }}
    {{- $path := replace "." ".?" . }}
    - expression: >-
        size(variables.now.?{{ $path }}.orValue(dyn(''))) == 0
        || variables.now.?{{ $path }} == variables.before.?{{ $path }} || variables.trusted
      message: spec.{{ . }} gives the powers of a pod or a Service, so setting it {{ $remedy }}
      reason: Forbidden
    {{- end }}
    {{- range list "scheduling.affinity" "pooler.scheduling.affinity" }}
    {{- $path := replace "." ".?" . }}
    - expression: >-
        [variables.now.?{{ $path }}.?podAffinity.orValue({}), variables.now.?{{ $path }}.?podAntiAffinity.orValue({})]
        .map(rules, rules.?requiredDuringSchedulingIgnoredDuringExecution.orValue([])
        + rules.?preferredDuringSchedulingIgnoredDuringExecution.orValue([]).map(term, term.?podAffinityTerm.orValue({})))
        .all(terms, terms.all(term, !has(term.namespaceSelector) && term.?namespaces.orValue([]).all(name, name == request.namespace)))
        || variables.now.?{{ $path }} == variables.before.?{{ $path }} || variables.trusted
      message: spec.{{ . }} selects pods of other namespaces, so setting it {{ $remedy }}
      reason: Forbidden
    {{- end }}
    - expression: request.resource.resource != 'hugepagebenchmarks' || variables.trusted
      message: a benchmark loads a node of each pool and tolerates its taints, so creating one {{ $remedy }}
      reason: Forbidden
{{- end }}
