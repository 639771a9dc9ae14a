# Where `operator/images/publish REGISTRY` pushed the images, such as registry.example.com/hugepg.
# There is no default. It gives REGISTRY/operator:APPVERSION and REGISTRY/postgres:17.
registry: ""

# The operator's image.
image:
  repository: "" # default: REGISTRY/operator
  tag: "" # default: the chart's appVersion
  pullPolicy: IfNotPresent
# Secrets in the release's namespace, as names or as {name: NAME}. Probe pods use them too.
imagePullSecrets: []

# Defaults for clusters that name none of their own.
postgres:
  image: "" # default: REGISTRY/postgres:17
  # Secrets of these names must exist in each cluster's namespace.
  imagePullSecrets: []

crds:
  # False if you apply crds/ yourself. The chart never deletes a CRD.
  install: true

# ValidatingAdmissionPolicies, on Kubernetes 1.30 and later. See docs/reference/security.md.
admissionPolicies:
  # The operator may change only its own labels on a node.
  nodes: true
  # Benchmarks, and fields such as tolerations, sidecars and Service types, need the right to create pods.
  tenants: true
  # An instance's token may not change what the operator believes of its pod.
  instances: true

# Leaves user and group IDs to the platform. Helm finds OpenShift by itself; set this for `helm template`.
openShift: false

# One replica leads; the others stand by.
replicas: 1

# Enough for 500 nodes. docs/reference/chart.md says what to set for more.
resources:
  requests: {cpu: 200m, memory: 256Mi}
  limits: {memory: 512Mi}

nodeSelector:
  kubernetes.io/os: linux
# Kubernetes would otherwise leave the operator on a dead node for five minutes.
tolerations:
  - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}
  - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 20}
affinity: {} # default: prefer one replica per node
topologySpreadConstraints: []
priorityClassName: ""
podAnnotations: {}
podLabels: {}

# error, warn, info, debug or trace.
logLevel: info

# Short-lived, unprivileged pods that read each node's preemption mode, THP settings and free pages.
probe:
  # Without probes those facts are unknown, and clusters with no kernel policy still start.
  enabled: true
  # Only nodes with all of these labels are probed.
  nodeSelector: {}
  # How long a probe's facts stand. A node is also probed after each boot.
  interval: 6h
  # The most probe pods at one time.
  concurrency: 4

# Lets HugePagePools reserve pages, through short-lived pods that are root on the selected nodes and restart their kubelets.
# See docs/reference/security.md#the-pool-agent.
poolAgent:
  enabled: false
  # The chart creates it, and it admits privileged pods.
  namespace: "" # default: hugepg-agent

# The node label that names a pool. By default the labels of the common providers are tried.
poolLabel: ""

# See docs/monitoring.md. The first three need the Prometheus Operator's CRDs.
monitoring:
  # Scrapes the operator.
  serviceMonitor: {enabled: false}
  # Scrapes every instance, in all namespaces.
  podMonitor: {enabled: false}
  rules:
    enabled: false
    # Names of alerts to leave out.
    disabled: []
    # Where you publish or browse this project's docs folder. Runbook links start with it; if empty, with "docs".
    docsUrl: ""
  # A ConfigMap for Grafana's sidecar.
  dashboard:
    enabled: false
    namespace: "" # default: the release's
    labels: {grafana_dashboard: "1"}
  # On the monitors and the rules, for your Prometheus's selectors, such as {release: kube-prometheus-stack}.
  labels: {}
  interval: 30s
  # A cluster's NetworkPolicy admits only this namespace to the metrics port. If empty, it admits none.
  scraperNamespace: ""
