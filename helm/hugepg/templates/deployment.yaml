{{- $openShift := or .Values.openShift (.Capabilities.APIVersions.Has "security.openshift.io/v1") -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "hugepg.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "hugepg.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  # The new pod is ready as a standby before the old one stops and gives up the Lease.
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      {{- include "hugepg.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "hugepg.labelsWith" (list . .Values.podLabels) | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- include "hugepg.strings" . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "hugepg.name" . }}
      # A Service called hugepg-something would otherwise add HUGEPG_* variables, which are read as configuration.
      enableServiceLinks: false
      {{- with include "hugepg.secretNames" .Values.imagePullSecrets }}
      imagePullSecrets:
        {{- range splitList "," . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        {{- if not $openShift }}
        runAsUser: 65532
        runAsGroup: 65532
        {{- end }}
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          image: {{ include "hugepg.operatorImage" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          env:
            - name: HUGEPG_NAMESPACE
              value: {{ .Release.Namespace | quote }}
            - name: HUGEPG_OPERATOR_IMAGE
              value: {{ include "hugepg.operatorImage" . | quote }}
            - name: HUGEPG_OPEN_SHIFT
              value: {{ quote $openShift }}
            - name: HUGEPG_POSTGRES_IMAGE
              value: {{ include "hugepg.postgresImage" . | quote }}
            {{- with include "hugepg.secretNames" .Values.imagePullSecrets }}
            - name: HUGEPG_OPERATOR_PULL_SECRETS
              value: {{ quote . }}
            {{- end }}
            {{- with include "hugepg.secretNames" .Values.postgres.imagePullSecrets }}
            - name: HUGEPG_POSTGRES_PULL_SECRETS
              value: {{ quote . }}
            {{- end }}
            - name: HUGEPG_PROBE_ENABLED
              value: {{ .Values.probe.enabled | quote }}
            {{- with .Values.probe.nodeSelector }}
            - name: HUGEPG_PROBE_NODE_SELECTOR
              value: {{ include "hugepg.pairs" . | quote }}
            {{- end }}
            - name: HUGEPG_PROBE_INTERVAL
              value: {{ .Values.probe.interval | quote }}
            - name: HUGEPG_PROBE_CONCURRENCY
              value: {{ .Values.probe.concurrency | quote }}
            {{- with include "hugepg.agentNamespace" . }}
            - name: HUGEPG_AGENT_NAMESPACE
              value: {{ quote . }}
            {{- end }}
            {{- with .Values.poolLabel }}
            - name: HUGEPG_PROBE_POOL_LABEL
              value: {{ quote . }}
            {{- end }}
            {{- with .Values.monitoring.scraperNamespace }}
            - name: HUGEPG_SCRAPER_NAMESPACE
              value: {{ quote . }}
            {{- end }}
            - name: LOG_LEVEL
              value: {{ upper .Values.logLevel }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
          {{- with .Values.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- include "hugepg.strings" . | nindent 8 }}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      affinity:
        {{- if .Values.affinity }}
        {{- toYaml .Values.affinity | nindent 8 }}
        {{- else }}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    {{- include "hugepg.selector" . | nindent 20 }}
        {{- end }}
      {{- with .Values.topologySpreadConstraints }}
      topologySpreadConstraints:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.priorityClassName }}
      priorityClassName: {{ quote . }}
      {{- end }}
