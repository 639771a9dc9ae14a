metadata:
  name: %1$s
  generateName: service-qqapp-7c9d8f6b54-
  labels:
    app.kubernetes.io/name: service-qqapp
    app.kubernetes.io/instance: service-qqapp-production
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/version: 1.24.3
    pod-template-hash: 7c9d8qqapp
  annotations:
    checksum/config: 9f2b6c1d0e8a4f7b3c5d9e1a2b4c6d8e0f1a3b5c7d9e1f2a4b6c8d0e2f4qqapp
    prometheus.io/port: "9090"
    prometheus.io/scrape: "true"
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: service-qqapp-7c9d8f6b54, uid: 5d1e7a90-2c4b-4f6e-8a1d-9b3c5e7qqapp, controller: true}
spec:
  nodeName: %2$s
  affinity: %3$s
  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: service
      image: registry.example/platform/service-qqapp:1.24.3
      args: [--config=/etc/service/config.yaml, --port=8080]
      env:
        - {name: LOG_LEVEL, value: info}
        - {name: OTEL_SERVICE_NAME, value: service-qqapp}
        - {name: OTEL_EXPORTER_OTLP_ENDPOINT, value: "http://collector.monitoring.svc:4317"}
        - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: DATABASE_URL, valueFrom: {secretKeyRef: {name: service-qqapp, key: uri}}}
      ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
      resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {memory: 1Gi}}
      readinessProbe: {httpGet: {path: /ready, port: http}}
      livenessProbe: {httpGet: {path: /live, port: http}}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumeMounts: [{name: config, mountPath: /etc/service}]
  volumes: [{name: config, configMap: {name: service-qqapp}}]
