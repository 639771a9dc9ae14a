# Generated from the Java classes by: mvn -pl crds test -Dcrds.update
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "postgresclusters.hugepg.io"
spec:
  group: "hugepg.io"
  names:
    kind: "PostgresCluster"
    categories:
    - "hugepg"
    plural: "postgresclusters"
    shortNames:
    - "hpg"
    singular: "postgrescluster"
  scope: "Namespaced"
  versions:
  - additionalPrinterColumns:
    - name: "Ready"
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
      type: "string"
      priority: 0
    - name: "Instances"
      jsonPath: ".spec.instances"
      type: "integer"
      priority: 0
    - name: "Available"
      jsonPath: ".status.readyInstances"
      type: "integer"
      priority: 0
    - name: "Primary"
      jsonPath: ".status.primary"
      type: "string"
      priority: 0
    - name: "Page size"
      jsonPath: ".status.hugePages.size"
      type: "string"
      priority: 0
    - name: "Pages"
      jsonPath: ".status.hugePages.pages"
      type: "integer"
      priority: 0
    - name: "In use"
      jsonPath: ".status.conditions[?(@.type==\"HugePagesActive\")].status"
      type: "string"
      priority: 0
    - name: "Status"
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
      type: "string"
      priority: 0
    - name: "Age"
      jsonPath: ".metadata.creationTimestamp"
      type: "date"
      priority: 0
    - name: "Message"
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].message"
      type: "string"
      priority: 1
    name: "v1"
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              backup:
                description: "Continuous WAL archiving and scheduled backups."
                properties:
                  drill:
                    description: "If given, even as {}, the latest backup is regularly restored and checked."
                    properties:
                      database:
                        description: "The database that sql runs in. The default is app."
                        maxLength: 63
                        minLength: 1
                        type: "string"
                      schedule:
                        description: "As schedule.full. The default is \"0 5 * * 0\", and the first drill follows the first backup."
                        maxLength: 128
                        type: "string"
                      sql:
                        description: "One statement that must give one true value. It runs read-only, and can read every table."
                        maxLength: 16384
                        type: "string"
                      timeout:
                        description: "How long sql may run. The default is 10m."
                        maxLength: 32
                        type: "string"
                    type: "object"
                  processes:
                    description: "How many processes archive WAL, take a backup or restore one, inside the instance's CPU and memory limits. The default is 2, or a quarter of the instance's CPUs, up to 8."
                    maximum: 32.0
                    minimum: 1.0
                    type: "integer"
                  repository:
                    description: "Where backups and WAL go."
                    properties:
                      azure:
                        description: "A container in Azure Blob Storage."
                        properties:
                          account:
                            description: "The storage account, unless the endpoint names it."
                            maxLength: 63
                            type: "string"
                          caSecret:
                            description: "A Secret whose key ca.crt is the store's certificate authority. The default is the public ones."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          container:
                            description: "The container's name. It must exist."
                            maxLength: 63
                            type: "string"
                          credentialsSecret:
                            description: "A Secret with either AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          endpoint:
                            description: "The account's or the container's URL. The default is Azure's public cloud."
                            maxLength: 255
                            type: "string"
                          identity:
                            description: "In place of a key: the managed identity that the metadata service gives the pod."
                            enum:
                            - "ManagedIdentity"
                            type: "string"
                        required:
                        - "container"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      encryptionSecret:
                        description: "A Secret whose key passphrase encrypts all that is stored. Nothing can be restored without it, and it cannot be changed for the same path."
                        maxLength: 253
                        minLength: 1
                        type: "string"
                      gcs:
                        description: "A bucket in Google Cloud Storage."
                        properties:
                          bucket:
                            description: "The bucket's name or URL. It must exist."
                            maxLength: 255
                            type: "string"
                          credentialsSecret:
                            description: "A Secret whose key key.json is a service account's key."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          identity:
                            description: "In place of a key: the identity of the instances' ServiceAccount, NAME-postgres."
                            enum:
                            - "WorkloadIdentity"
                            type: "string"
                        required:
                        - "bucket"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      path:
                        description: "The folder in the bucket or volume. The default is /NAMESPACE/NAME of this cluster."
                        maxLength: 512
                        type: "string"
                      s3:
                        description: "A bucket in S3, or in a store that speaks its protocol."
                        properties:
                          bucket:
                            description: "The bucket's name. It must exist."
                            maxLength: 255
                            type: "string"
                          caSecret:
                            description: "A Secret whose key ca.crt is the store's certificate authority. The default is the public ones."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          credentialsSecret:
                            description: "A Secret with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally AWS_SESSION_TOKEN."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          endpoint:
                            description: "The store's host and port, or its URL. It is HTTPS unless it says http://. The default is Amazon S3 in the region."
                            maxLength: 255
                            type: "string"
                          identity:
                            description: "The pod's own identity, in place of keys. WebIdentity: the role that spec.serviceAccountAnnotations names. InstanceProfile: the node's role."
                            enum:
                            - "InstanceProfile"
                            - "WebIdentity"
                            type: "string"
                          region:
                            description: "The bucket's region. The default is us-east-1."
                            maxLength: 64
                            type: "string"
                          uriStyle:
                            description: "Whether the bucket goes into the Host name or the Path. The default is Path with an endpoint, else Host."
                            enum:
                            - "Host"
                            - "Path"
                            type: "string"
                        required:
                        - "bucket"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      volume:
                        description: "A volume that every instance mounts."
                        properties:
                          claimName:
                            description: "A ReadWriteMany claim in this namespace. The operator never deletes it."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                        required:
                        - "claimName"
                        type: "object"
                    type: "object"
                    x-kubernetes-validations:
                    - message: "give one of s3, azure, gcs and volume"
                      rule: "[has(self.s3), has(self.azure), has(self.gcs), has(self.volume)].exists_one(given, given)"
                  retention:
                    description: "What is kept. The default is the last 4 full backups, with all that builds on them."
                    properties:
                      days:
                        description: "Keeps all that it takes to go back this many days."
                        maximum: 3660.0
                        minimum: 1.0
                        type: "integer"
                      fullBackups:
                        description: "Keeps this many scheduled full backups, and those taken on demand since the first of them."
                        maximum: 1000.0
                        minimum: 1.0
                        type: "integer"
                    type: "object"
                    x-kubernetes-validations:
                    - message: "give either fullBackups or days"
                      rule: "!(has(self.fullBackups) && has(self.days))"
                  schedule:
                    description: "When backups are taken. The first full one is taken at once."
                    properties:
                      full:
                        description: "Five cron fields, in UTC or after CRON_TZ=ZONE; a name such as @daily; or never. The default is \"0 2 * * 0\"."
                        maxLength: 128
                        type: "string"
                      incremental:
                        description: "As full, for backups of what has changed. The default is \"0 2 * * *\"."
                        maxLength: 128
                        type: "string"
                    type: "object"
                  whenFound:
                    description: "What a new cluster does if its path already holds backups. Restore, the default: it brings that database back. StartEmpty: it leaves them alone."
                    enum:
                    - "Restore"
                    - "StartEmpty"
                    type: "string"
                required:
                - "repository"
                type: "object"
              databases:
                description: "Up to 50 databases, beside app. Removing an entry drops nothing."
                items:
                  properties:
                    encoding:
                      description: "The encoding of a new database. The default is UTF8."
                      maxLength: 63
                      minLength: 1
                      type: "string"
                    extensions:
                      description: "Extensions to create in it, with those that they need. The image must have them."
                      items:
                        type: "string"
                      maxItems: 50
                      type: "array"
                    initSql:
                      description: "Scripts that run once, in order and as the owner, when the database is created."
                      items:
                        properties:
                          configMap:
                            description: "The ConfigMap that has it."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          key:
                            description: "Its key there."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          secret:
                            description: "The Secret that has it, in place of a ConfigMap."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                        required:
                        - "key"
                        type: "object"
                      maxItems: 20
                      type: "array"
                    locale:
                      description: "The locale of a new database, such as C, or de-DE with icu. The default is C.UTF-8."
                      maxLength: 128
                      minLength: 1
                      type: "string"
                    localeProvider:
                      description: "What provides the locale: libc, which is the default, icu or builtin."
                      maxLength: 16
                      minLength: 1
                      type: "string"
                    name:
                      description: "The name, exactly as Postgres stores it."
                      maxLength: 63
                      minLength: 1
                      type: "string"
                    owner:
                      description: "The role that owns it. Without one, a new database belongs to app."
                      maxLength: 63
                      minLength: 1
                      type: "string"
                  required:
                  - "name"
                  type: "object"
                maxItems: 50
                type: "array"
              deletionPolicy:
                default: "Retain"
                description: "What deleting this resource does to its volumes and credentials. Retain: they stay, and applying it again adopts them. Delete: they go. Backups always stay."
                enum:
                - "Delete"
                - "Retain"
                type: "string"
              disruptionBudgets:
                description: "False removes the PodDisruptionBudgets, so a drain does not wait for a switchover."
                type: "boolean"
              durability:
                default: "Synchronous"
                description: "When a commit is acknowledged. Synchronous: once a replica has it, or at once while there is no replica. StrictSynchronous: only once a replica has it. Asynchronous: at once."
                enum:
                - "Asynchronous"
                - "StrictSynchronous"
                - "Synchronous"
                type: "string"
              hibernate:
                description: "Stops every instance, which frees the pages and keeps the data."
                type: "boolean"
              hugePages:
                default: {}
                description: "Whether to use huge pages, and which."
                properties:
                  addToMemoryLimit:
                    default: true
                    description: "Adds the huge pages to the memory limit, as some nodes charge them to it. False allows Guaranteed QoS, and keeps instances off those nodes."
                    type: "boolean"
                  policy:
                    default: "Required"
                    description: "Required: an instance runs only on huge pages. Preferred: it falls back to base pages where none are free. Disabled: base pages."
                    enum:
                    - "Disabled"
                    - "Preferred"
                    - "Required"
                    type: "string"
                  queryMemory:
                    description: "Huge pages for sorts, hash tables and parallel queries too. Auto, the default: where that is safe. Enabled: also under a small memory limit or the Disabled policy. Disabled: never."
                    enum:
                    - "Auto"
                    - "Disabled"
                    - "Enabled"
                    type: "string"
                  size:
                    default: "Auto"
                    description: "Auto, or a size that nodes advertise, such as 2Mi or 1Gi. Auto is settled when the first pod gets a node."
                    maxLength: 16
                    type: "string"
                type: "object"
              image:
                description: "An image with PostgreSQL 17 or later and Patroni 4. The default is the chart's image at the time of creation; a later change of the chart does not move it."
                maxLength: 512
                minLength: 1
                pattern: "^\\S+$"
                type: "string"
              imagePullSecrets:
                description: "Secrets for pulling the image. The default comes from the chart."
                items:
                  properties:
                    name:
                      type: "string"
                      description: "See kubectl explain pod.spec.imagePullSecrets.name"
                  type: "object"
                maxItems: 16
                type: "array"
              import:
                description: "Another PostgreSQL server that a new cluster takes its databases from. Removing it before the cutover abandons the import."
                properties:
                  databases:
                    description: "The databases to bring. The default is all of them."
                    items:
                      type: "string"
                    maxItems: 50
                    type: "array"
                  mode:
                    description: "Online, the default: copies, and then follows until the annotation hugepg.io/cutover. Offline: copies once."
                    enum:
                    - "Offline"
                    - "Online"
                    type: "string"
                  sourceSecret:
                    description: "A Secret with host, port, username and password, and optionally ca.crt and sslmode."
                    maxLength: 253
                    minLength: 1
                    type: "string"
                required:
                - "sourceSecret"
                type: "object"
              instances:
                default: 1
                description: "How many instances to run, from 1 to 9: one primary, and streaming replicas."
                maximum: 9.0
                minimum: 1.0
                type: "integer"
              kernel:
                description: "Which kernels may run an instance. With a policy, a node that has not been inspected is not eligible."
                properties:
                  excludePreemption:
                    description: "Preemption modes to keep off: none, voluntary, full, lazy or rt. Nodes whose mode is unknown are then not eligible either."
                    items:
                      type: "string"
                    maxItems: 5
                    type: "array"
                  maxVersion:
                    description: "The newest kernel allowed, as a quoted major.minor such as \"6.18\"."
                    maxLength: 32
                    type: "string"
                  minVersion:
                    description: "The oldest kernel allowed, as a quoted major.minor such as \"6.1\"."
                    maxLength: 32
                    type: "string"
                type: "object"
              metadata:
                description: "Labels and annotations for all that the cluster owns. A change restarts nothing."
                properties:
                  annotations:
                    additionalProperties:
                      type: "string"
                    description: "Up to 64 annotations."
                    maxProperties: 64
                    type: "object"
                  labels:
                    additionalProperties:
                      type: "string"
                    description: "Up to 64 labels."
                    maxProperties: 64
                    type: "object"
                type: "object"
              monitoring:
                description: "More metrics from each instance."
                properties:
                  queries:
                    description: "Files of queries, in postgres_exporter's format."
                    items:
                      properties:
                        configMap:
                          description: "The ConfigMap."
                          maxLength: 253
                          minLength: 1
                          type: "string"
                        key:
                          description: "Its key."
                          maxLength: 253
                          minLength: 1
                          type: "string"
                      required:
                      - "configMap"
                      - "key"
                      type: "object"
                    maxItems: 20
                    type: "array"
                type: "object"
              networkPolicy:
                description: "If given, even as {}, a NetworkPolicy admits only the operator, the instances and these clients."
                properties:
                  from:
                    description: "The clients, as in a NetworkPolicy's ingress. The default is every pod in this namespace; an empty list admits none."
                    items:
                      properties:
                        ipBlock:
                          properties:
                            cidr:
                              type: "string"
                              description: "See kubectl explain networkpolicy.spec.ingress.from.ipBlock.cidr"
                            except:
                              items:
                                type: "string"
                              type: "array"
                              description: "See kubectl explain networkpolicy.spec.ingress.from.ipBlock.except"
                          type: "object"
                          description: "See kubectl explain networkpolicy.spec.ingress.from.ipBlock"
                        namespaceSelector:
                          properties:
                            matchExpressions:
                              items:
                                properties:
                                  key:
                                    type: "string"
                                    description: "See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.key"
                                  operator:
                                    type: "string"
                                    description: "See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.operator"
                                  values:
                                    items:
                                      type: "string"
                                    type: "array"
                                    description: "See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.values"
                                type: "object"
                              type: "array"
                              description: "See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions"
                            matchLabels:
                              additionalProperties:
                                type: "string"
                              type: "object"
                              description: "See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchLabels"
                          type: "object"
                          description: "See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector"
                        podSelector:
                          properties:
                            matchExpressions:
                              items:
                                properties:
                                  key:
                                    type: "string"
                                    description: "See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.key"
                                  operator:
                                    type: "string"
                                    description: "See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.operator"
                                  values:
                                    items:
                                      type: "string"
                                    type: "array"
                                    description: "See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.values"
                                type: "object"
                              type: "array"
                              description: "See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions"
                            matchLabels:
                              additionalProperties:
                                type: "string"
                              type: "object"
                              description: "See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchLabels"
                          type: "object"
                          description: "See kubectl explain networkpolicy.spec.ingress.from.podSelector"
                      type: "object"
                    maxItems: 50
                    type: "array"
                type: "object"
              pod:
                description: "Additions to the instances' pods."
                properties:
                  annotations:
                    additionalProperties:
                      type: "string"
                    description: "Annotations, beside those of spec.metadata. A change restarts nothing."
                    maxProperties: 64
                    type: "object"
                  env:
                    description: "Environment variables of the postgres container."
                    items:
                      properties:
                        name:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.env.name"
                        value:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.env.value"
                        valueFrom:
                          properties:
                            configMapKeyRef:
                              properties:
                                key:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.configMapKeyRef.key"
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.configMapKeyRef.name"
                                optional:
                                  type: "boolean"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.configMapKeyRef.optional"
                              type: "object"
                              description: "See kubectl explain pod.spec.containers.env.valueFrom.configMapKeyRef"
                            fieldRef:
                              properties:
                                apiVersion:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.fieldRef.apiVersion"
                                fieldPath:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.fieldRef.fieldPath"
                              type: "object"
                              description: "See kubectl explain pod.spec.containers.env.valueFrom.fieldRef"
                            fileKeyRef:
                              properties:
                                key:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef.key"
                                optional:
                                  type: "boolean"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef.optional"
                                path:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef.path"
                                volumeName:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef.volumeName"
                              type: "object"
                              description: "See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef"
                            resourceFieldRef:
                              properties:
                                containerName:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.resourceFieldRef.containerName"
                                divisor:
                                  anyOf:
                                  - type: "integer"
                                  - type: "string"
                                  x-kubernetes-int-or-string: true
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.resourceFieldRef.divisor"
                                  pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                                resource:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.resourceFieldRef.resource"
                              type: "object"
                              description: "See kubectl explain pod.spec.containers.env.valueFrom.resourceFieldRef"
                            secretKeyRef:
                              properties:
                                key:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.secretKeyRef.key"
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.secretKeyRef.name"
                                optional:
                                  type: "boolean"
                                  description: "See kubectl explain pod.spec.containers.env.valueFrom.secretKeyRef.optional"
                              type: "object"
                              description: "See kubectl explain pod.spec.containers.env.valueFrom.secretKeyRef"
                          type: "object"
                          description: "See kubectl explain pod.spec.containers.env.valueFrom"
                      type: "object"
                    maxItems: 100
                    type: "array"
                  envFrom:
                    description: "ConfigMaps and Secrets whose keys become such variables."
                    items:
                      properties:
                        configMapRef:
                          properties:
                            name:
                              type: "string"
                              description: "See kubectl explain pod.spec.containers.envFrom.configMapRef.name"
                            optional:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.containers.envFrom.configMapRef.optional"
                          type: "object"
                          description: "See kubectl explain pod.spec.containers.envFrom.configMapRef"
                        prefix:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.envFrom.prefix"
                        secretRef:
                          properties:
                            name:
                              type: "string"
                              description: "See kubectl explain pod.spec.containers.envFrom.secretRef.name"
                            optional:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.containers.envFrom.secretRef.optional"
                          type: "object"
                          description: "See kubectl explain pod.spec.containers.envFrom.secretRef"
                      type: "object"
                    maxItems: 16
                    type: "array"
                  labels:
                    additionalProperties:
                      type: "string"
                    description: "Labels, beside those of spec.metadata. A change restarts nothing."
                    maxProperties: 64
                    type: "object"
                  securityContext:
                    description: "The IDs that every pod of the cluster runs under. The default is 999, or the platform's own on OpenShift."
                    properties:
                      fsGroup:
                        description: "The group that owns the volumes."
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: "integer"
                      runAsGroup:
                        description: "The group."
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: "integer"
                      runAsUser:
                        description: "The user, who owns the data. It cannot change later."
                        maximum: 2.147483647E9
                        minimum: 1.0
                        type: "integer"
                    type: "object"
                  sidecars:
                    description: "Containers that start before Postgres and stop after it."
                    items:
                      properties:
                        args:
                          items:
                            type: "string"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.args"
                        command:
                          items:
                            type: "string"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.command"
                        env:
                          items:
                            properties:
                              name:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.env.name"
                              value:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.env.value"
                              valueFrom:
                                properties:
                                  configMapKeyRef:
                                    properties:
                                      key:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.configMapKeyRef.key"
                                      name:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.configMapKeyRef.name"
                                      optional:
                                        type: "boolean"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.configMapKeyRef.optional"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.initContainers.env.valueFrom.configMapKeyRef"
                                  fieldRef:
                                    properties:
                                      apiVersion:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.fieldRef.apiVersion"
                                      fieldPath:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.fieldRef.fieldPath"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.initContainers.env.valueFrom.fieldRef"
                                  fileKeyRef:
                                    properties:
                                      key:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.fileKeyRef.key"
                                      optional:
                                        type: "boolean"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.fileKeyRef.optional"
                                      path:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.fileKeyRef.path"
                                      volumeName:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.fileKeyRef.volumeName"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.initContainers.env.valueFrom.fileKeyRef"
                                  resourceFieldRef:
                                    properties:
                                      containerName:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.resourceFieldRef.containerName"
                                      divisor:
                                        anyOf:
                                        - type: "integer"
                                        - type: "string"
                                        x-kubernetes-int-or-string: true
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.resourceFieldRef.divisor"
                                        pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                                      resource:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.resourceFieldRef.resource"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.initContainers.env.valueFrom.resourceFieldRef"
                                  secretKeyRef:
                                    properties:
                                      key:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.secretKeyRef.key"
                                      name:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.secretKeyRef.name"
                                      optional:
                                        type: "boolean"
                                        description: "See kubectl explain pod.spec.initContainers.env.valueFrom.secretKeyRef.optional"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.initContainers.env.valueFrom.secretKeyRef"
                                type: "object"
                                description: "See kubectl explain pod.spec.initContainers.env.valueFrom"
                            type: "object"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.env"
                        envFrom:
                          items:
                            properties:
                              configMapRef:
                                properties:
                                  name:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.initContainers.envFrom.configMapRef.name"
                                  optional:
                                    type: "boolean"
                                    description: "See kubectl explain pod.spec.initContainers.envFrom.configMapRef.optional"
                                type: "object"
                                description: "See kubectl explain pod.spec.initContainers.envFrom.configMapRef"
                              prefix:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.envFrom.prefix"
                              secretRef:
                                properties:
                                  name:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.initContainers.envFrom.secretRef.name"
                                  optional:
                                    type: "boolean"
                                    description: "See kubectl explain pod.spec.initContainers.envFrom.secretRef.optional"
                                type: "object"
                                description: "See kubectl explain pod.spec.initContainers.envFrom.secretRef"
                            type: "object"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.envFrom"
                        image:
                          type: "string"
                          description: "See kubectl explain pod.spec.initContainers.image"
                        imagePullPolicy:
                          type: "string"
                          description: "See kubectl explain pod.spec.initContainers.imagePullPolicy"
                        lifecycle:
                          properties:
                            postStart:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.exec.command"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.exec"
                                httpGet:
                                  properties:
                                    host:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.httpGet.host"
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.httpGet.httpHeaders.name"
                                          value:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.httpGet.httpHeaders.value"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.httpGet.httpHeaders"
                                    path:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.httpGet.path"
                                    port:
                                      anyOf:
                                      - type: "integer"
                                      - type: "string"
                                      x-kubernetes-int-or-string: true
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.httpGet.port"
                                    scheme:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.httpGet.scheme"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.httpGet"
                                sleep:
                                  properties:
                                    seconds:
                                      type: "integer"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.sleep.seconds"
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: "object"
                                  description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.sleep"
                                tcpSocket:
                                  properties:
                                    host:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.tcpSocket.host"
                                    port:
                                      anyOf:
                                      - type: "integer"
                                      - type: "string"
                                      x-kubernetes-int-or-string: true
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.tcpSocket.port"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart.tcpSocket"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.lifecycle.postStart"
                            preStop:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.exec.command"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.exec"
                                httpGet:
                                  properties:
                                    host:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.httpGet.host"
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.httpGet.httpHeaders.name"
                                          value:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.httpGet.httpHeaders.value"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.httpGet.httpHeaders"
                                    path:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.httpGet.path"
                                    port:
                                      anyOf:
                                      - type: "integer"
                                      - type: "string"
                                      x-kubernetes-int-or-string: true
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.httpGet.port"
                                    scheme:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.httpGet.scheme"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.httpGet"
                                sleep:
                                  properties:
                                    seconds:
                                      type: "integer"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.sleep.seconds"
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: "object"
                                  description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.sleep"
                                tcpSocket:
                                  properties:
                                    host:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.tcpSocket.host"
                                    port:
                                      anyOf:
                                      - type: "integer"
                                      - type: "string"
                                      x-kubernetes-int-or-string: true
                                      description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.tcpSocket.port"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop.tcpSocket"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.lifecycle.preStop"
                            stopSignal:
                              type: "string"
                              description: "See kubectl explain pod.spec.initContainers.lifecycle.stopSignal"
                          type: "object"
                          description: "See kubectl explain pod.spec.initContainers.lifecycle"
                        livenessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.exec.command"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.exec"
                            failureThreshold:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.failureThreshold"
                              minimum: -2147483648
                              maximum: 2147483647
                            grpc:
                              properties:
                                port:
                                  type: "integer"
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.grpc.port"
                                  minimum: -2147483648
                                  maximum: 2147483647
                                service:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.grpc.service"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.grpc"
                            httpGet:
                              properties:
                                host:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.httpGet.host"
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.livenessProbe.httpGet.httpHeaders.name"
                                      value:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.livenessProbe.httpGet.httpHeaders.value"
                                    type: "object"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.httpGet.httpHeaders"
                                path:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.httpGet.path"
                                port:
                                  anyOf:
                                  - type: "integer"
                                  - type: "string"
                                  x-kubernetes-int-or-string: true
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.httpGet.port"
                                scheme:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.httpGet.scheme"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.httpGet"
                            initialDelaySeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.initialDelaySeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            periodSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.periodSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            successThreshold:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.successThreshold"
                              minimum: -2147483648
                              maximum: 2147483647
                            tcpSocket:
                              properties:
                                host:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.tcpSocket.host"
                                port:
                                  anyOf:
                                  - type: "integer"
                                  - type: "string"
                                  x-kubernetes-int-or-string: true
                                  description: "See kubectl explain pod.spec.initContainers.livenessProbe.tcpSocket.port"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.tcpSocket"
                            terminationGracePeriodSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.terminationGracePeriodSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            timeoutSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.livenessProbe.timeoutSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                          type: "object"
                          description: "See kubectl explain pod.spec.initContainers.livenessProbe"
                        name:
                          type: "string"
                          description: "See kubectl explain pod.spec.initContainers.name"
                        ports:
                          items:
                            properties:
                              containerPort:
                                type: "integer"
                                description: "See kubectl explain pod.spec.initContainers.ports.containerPort"
                                minimum: -2147483648
                                maximum: 2147483647
                              hostIP:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.ports.hostIP"
                              hostPort:
                                type: "integer"
                                description: "See kubectl explain pod.spec.initContainers.ports.hostPort"
                                minimum: -2147483648
                                maximum: 2147483647
                              name:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.ports.name"
                              protocol:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.ports.protocol"
                            type: "object"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.ports"
                        readinessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.exec.command"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.exec"
                            failureThreshold:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.failureThreshold"
                              minimum: -2147483648
                              maximum: 2147483647
                            grpc:
                              properties:
                                port:
                                  type: "integer"
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.grpc.port"
                                  minimum: -2147483648
                                  maximum: 2147483647
                                service:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.grpc.service"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.grpc"
                            httpGet:
                              properties:
                                host:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.httpGet.host"
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.readinessProbe.httpGet.httpHeaders.name"
                                      value:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.readinessProbe.httpGet.httpHeaders.value"
                                    type: "object"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.httpGet.httpHeaders"
                                path:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.httpGet.path"
                                port:
                                  anyOf:
                                  - type: "integer"
                                  - type: "string"
                                  x-kubernetes-int-or-string: true
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.httpGet.port"
                                scheme:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.httpGet.scheme"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.httpGet"
                            initialDelaySeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.initialDelaySeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            periodSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.periodSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            successThreshold:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.successThreshold"
                              minimum: -2147483648
                              maximum: 2147483647
                            tcpSocket:
                              properties:
                                host:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.tcpSocket.host"
                                port:
                                  anyOf:
                                  - type: "integer"
                                  - type: "string"
                                  x-kubernetes-int-or-string: true
                                  description: "See kubectl explain pod.spec.initContainers.readinessProbe.tcpSocket.port"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.tcpSocket"
                            terminationGracePeriodSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.terminationGracePeriodSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            timeoutSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.readinessProbe.timeoutSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                          type: "object"
                          description: "See kubectl explain pod.spec.initContainers.readinessProbe"
                        resizePolicy:
                          items:
                            properties:
                              resourceName:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.resizePolicy.resourceName"
                              restartPolicy:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.resizePolicy.restartPolicy"
                            type: "object"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.resizePolicy"
                        resources:
                          properties:
                            claims:
                              items:
                                properties:
                                  name:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.initContainers.resources.claims.name"
                                  request:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.initContainers.resources.claims.request"
                                type: "object"
                              type: "array"
                              description: "See kubectl explain pod.spec.initContainers.resources.claims"
                            limits:
                              additionalProperties:
                                anyOf:
                                - type: "integer"
                                - type: "string"
                                x-kubernetes-int-or-string: true
                                pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.resources.limits"
                            requests:
                              additionalProperties:
                                anyOf:
                                - type: "integer"
                                - type: "string"
                                x-kubernetes-int-or-string: true
                                pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.resources.requests"
                          type: "object"
                          description: "See kubectl explain pod.spec.initContainers.resources"
                        restartPolicy:
                          type: "string"
                          description: "See kubectl explain pod.spec.initContainers.restartPolicy"
                        restartPolicyRules:
                          items:
                            properties:
                              action:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.restartPolicyRules.action"
                              exitCodes:
                                properties:
                                  operator:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.initContainers.restartPolicyRules.exitCodes.operator"
                                  values:
                                    items:
                                      type: "integer"
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    type: "array"
                                    description: "See kubectl explain pod.spec.initContainers.restartPolicyRules.exitCodes.values"
                                type: "object"
                                description: "See kubectl explain pod.spec.initContainers.restartPolicyRules.exitCodes"
                            type: "object"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.restartPolicyRules"
                        securityContext:
                          properties:
                            allowPrivilegeEscalation:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.allowPrivilegeEscalation"
                            appArmorProfile:
                              properties:
                                localhostProfile:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.appArmorProfile.localhostProfile"
                                type:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.appArmorProfile.type"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.appArmorProfile"
                            capabilities:
                              properties:
                                add:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.capabilities.add"
                                drop:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.capabilities.drop"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.capabilities"
                            privileged:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.privileged"
                            procMount:
                              type: "string"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.procMount"
                            readOnlyRootFilesystem:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.readOnlyRootFilesystem"
                            runAsGroup:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.runAsGroup"
                              minimum: -2147483648
                              maximum: 2147483647
                            runAsNonRoot:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.runAsNonRoot"
                            runAsUser:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.runAsUser"
                              minimum: -2147483648
                              maximum: 2147483647
                            seLinuxOptions:
                              properties:
                                level:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.seLinuxOptions.level"
                                role:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.seLinuxOptions.role"
                                type:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.seLinuxOptions.type"
                                user:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.seLinuxOptions.user"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.seLinuxOptions"
                            seccompProfile:
                              properties:
                                localhostProfile:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.seccompProfile.localhostProfile"
                                type:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.seccompProfile.type"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.seccompProfile"
                            windowsOptions:
                              properties:
                                gmsaCredentialSpec:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.windowsOptions.gmsaCredentialSpec"
                                gmsaCredentialSpecName:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.windowsOptions.gmsaCredentialSpecName"
                                hostProcess:
                                  type: "boolean"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.windowsOptions.hostProcess"
                                runAsUserName:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.securityContext.windowsOptions.runAsUserName"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.securityContext.windowsOptions"
                          type: "object"
                          description: "See kubectl explain pod.spec.initContainers.securityContext"
                        startupProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.exec.command"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.exec"
                            failureThreshold:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.failureThreshold"
                              minimum: -2147483648
                              maximum: 2147483647
                            grpc:
                              properties:
                                port:
                                  type: "integer"
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.grpc.port"
                                  minimum: -2147483648
                                  maximum: 2147483647
                                service:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.grpc.service"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.grpc"
                            httpGet:
                              properties:
                                host:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.httpGet.host"
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.startupProbe.httpGet.httpHeaders.name"
                                      value:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.initContainers.startupProbe.httpGet.httpHeaders.value"
                                    type: "object"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.httpGet.httpHeaders"
                                path:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.httpGet.path"
                                port:
                                  anyOf:
                                  - type: "integer"
                                  - type: "string"
                                  x-kubernetes-int-or-string: true
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.httpGet.port"
                                scheme:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.httpGet.scheme"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.httpGet"
                            initialDelaySeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.initialDelaySeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            periodSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.periodSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            successThreshold:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.successThreshold"
                              minimum: -2147483648
                              maximum: 2147483647
                            tcpSocket:
                              properties:
                                host:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.tcpSocket.host"
                                port:
                                  anyOf:
                                  - type: "integer"
                                  - type: "string"
                                  x-kubernetes-int-or-string: true
                                  description: "See kubectl explain pod.spec.initContainers.startupProbe.tcpSocket.port"
                              type: "object"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.tcpSocket"
                            terminationGracePeriodSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.terminationGracePeriodSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            timeoutSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.initContainers.startupProbe.timeoutSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                          type: "object"
                          description: "See kubectl explain pod.spec.initContainers.startupProbe"
                        stdin:
                          type: "boolean"
                          description: "See kubectl explain pod.spec.initContainers.stdin"
                        stdinOnce:
                          type: "boolean"
                          description: "See kubectl explain pod.spec.initContainers.stdinOnce"
                        terminationMessagePath:
                          type: "string"
                          description: "See kubectl explain pod.spec.initContainers.terminationMessagePath"
                        terminationMessagePolicy:
                          type: "string"
                          description: "See kubectl explain pod.spec.initContainers.terminationMessagePolicy"
                        tty:
                          type: "boolean"
                          description: "See kubectl explain pod.spec.initContainers.tty"
                        volumeDevices:
                          items:
                            properties:
                              devicePath:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.volumeDevices.devicePath"
                              name:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.volumeDevices.name"
                            type: "object"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.volumeDevices"
                        volumeMounts:
                          items:
                            properties:
                              mountPath:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.volumeMounts.mountPath"
                              mountPropagation:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.volumeMounts.mountPropagation"
                              name:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.volumeMounts.name"
                              readOnly:
                                type: "boolean"
                                description: "See kubectl explain pod.spec.initContainers.volumeMounts.readOnly"
                              recursiveReadOnly:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.volumeMounts.recursiveReadOnly"
                              subPath:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.volumeMounts.subPath"
                              subPathExpr:
                                type: "string"
                                description: "See kubectl explain pod.spec.initContainers.volumeMounts.subPathExpr"
                            type: "object"
                          type: "array"
                          description: "See kubectl explain pod.spec.initContainers.volumeMounts"
                        workingDir:
                          type: "string"
                          description: "See kubectl explain pod.spec.initContainers.workingDir"
                      type: "object"
                    maxItems: 8
                    type: "array"
                  volumeMounts:
                    description: "Where the postgres container mounts those."
                    items:
                      properties:
                        mountPath:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.volumeMounts.mountPath"
                        mountPropagation:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.volumeMounts.mountPropagation"
                        name:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.volumeMounts.name"
                        readOnly:
                          type: "boolean"
                          description: "See kubectl explain pod.spec.containers.volumeMounts.readOnly"
                        recursiveReadOnly:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.volumeMounts.recursiveReadOnly"
                        subPath:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.volumeMounts.subPath"
                        subPathExpr:
                          type: "string"
                          description: "See kubectl explain pod.spec.containers.volumeMounts.subPathExpr"
                      type: "object"
                    maxItems: 32
                    type: "array"
                  volumes:
                    description: "More volumes, as in a Pod."
                    items:
                      properties:
                        awsElasticBlockStore:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.awsElasticBlockStore.fsType"
                            partition:
                              type: "integer"
                              description: "See kubectl explain pod.spec.volumes.awsElasticBlockStore.partition"
                              minimum: -2147483648
                              maximum: 2147483647
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.awsElasticBlockStore.readOnly"
                            volumeID:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.awsElasticBlockStore.volumeID"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.awsElasticBlockStore"
                        azureDisk:
                          properties:
                            cachingMode:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.azureDisk.cachingMode"
                            diskName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.azureDisk.diskName"
                            diskURI:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.azureDisk.diskURI"
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.azureDisk.fsType"
                            kind:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.azureDisk.kind"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.azureDisk.readOnly"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.azureDisk"
                        azureFile:
                          properties:
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.azureFile.readOnly"
                            secretName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.azureFile.secretName"
                            shareName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.azureFile.shareName"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.azureFile"
                        cephfs:
                          properties:
                            monitors:
                              items:
                                type: "string"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.cephfs.monitors"
                            path:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.cephfs.path"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.cephfs.readOnly"
                            secretFile:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.cephfs.secretFile"
                            secretRef:
                              properties:
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.volumes.cephfs.secretRef.name"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.cephfs.secretRef"
                            user:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.cephfs.user"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.cephfs"
                        cinder:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.cinder.fsType"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.cinder.readOnly"
                            secretRef:
                              properties:
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.volumes.cinder.secretRef.name"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.cinder.secretRef"
                            volumeID:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.cinder.volumeID"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.cinder"
                        configMap:
                          properties:
                            defaultMode:
                              type: "integer"
                              description: "See kubectl explain pod.spec.volumes.configMap.defaultMode"
                              minimum: -2147483648
                              maximum: 2147483647
                            items:
                              items:
                                properties:
                                  key:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.volumes.configMap.items.key"
                                  mode:
                                    type: "integer"
                                    description: "See kubectl explain pod.spec.volumes.configMap.items.mode"
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  path:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.volumes.configMap.items.path"
                                type: "object"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.configMap.items"
                            name:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.configMap.name"
                            optional:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.configMap.optional"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.configMap"
                        csi:
                          properties:
                            driver:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.csi.driver"
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.csi.fsType"
                            nodePublishSecretRef:
                              properties:
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.volumes.csi.nodePublishSecretRef.name"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.csi.nodePublishSecretRef"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.csi.readOnly"
                            volumeAttributes:
                              additionalProperties:
                                type: "string"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.csi.volumeAttributes"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.csi"
                        downwardAPI:
                          properties:
                            defaultMode:
                              type: "integer"
                              description: "See kubectl explain pod.spec.volumes.downwardAPI.defaultMode"
                              minimum: -2147483648
                              maximum: 2147483647
                            items:
                              items:
                                properties:
                                  fieldRef:
                                    properties:
                                      apiVersion:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.downwardAPI.items.fieldRef.apiVersion"
                                      fieldPath:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.downwardAPI.items.fieldRef.fieldPath"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.volumes.downwardAPI.items.fieldRef"
                                  mode:
                                    type: "integer"
                                    description: "See kubectl explain pod.spec.volumes.downwardAPI.items.mode"
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  path:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.volumes.downwardAPI.items.path"
                                  resourceFieldRef:
                                    properties:
                                      containerName:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.downwardAPI.items.resourceFieldRef.containerName"
                                      divisor:
                                        anyOf:
                                        - type: "integer"
                                        - type: "string"
                                        x-kubernetes-int-or-string: true
                                        description: "See kubectl explain pod.spec.volumes.downwardAPI.items.resourceFieldRef.divisor"
                                        pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                                      resource:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.downwardAPI.items.resourceFieldRef.resource"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.volumes.downwardAPI.items.resourceFieldRef"
                                type: "object"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.downwardAPI.items"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.downwardAPI"
                        emptyDir:
                          properties:
                            medium:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.emptyDir.medium"
                            sizeLimit:
                              anyOf:
                              - type: "integer"
                              - type: "string"
                              x-kubernetes-int-or-string: true
                              description: "See kubectl explain pod.spec.volumes.emptyDir.sizeLimit"
                              pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.emptyDir"
                        ephemeral:
                          properties:
                            volumeClaimTemplate:
                              properties:
                                metadata:
                                  properties:
                                    annotations:
                                      additionalProperties:
                                        type: "string"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.annotations"
                                    creationTimestamp:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.creationTimestamp"
                                    deletionGracePeriodSeconds:
                                      type: "integer"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.deletionGracePeriodSeconds"
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    deletionTimestamp:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.deletionTimestamp"
                                    finalizers:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.finalizers"
                                    generateName:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.generateName"
                                    generation:
                                      type: "integer"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.generation"
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    labels:
                                      additionalProperties:
                                        type: "string"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.labels"
                                    managedFields:
                                      items:
                                        properties:
                                          apiVersion:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.apiVersion"
                                          fieldsType:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.fieldsType"
                                          fieldsV1:
                                            type: "object"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.fieldsV1"
                                          manager:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.manager"
                                          operation:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.operation"
                                          subresource:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.subresource"
                                          time:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.time"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields"
                                    name:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.name"
                                    namespace:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.namespace"
                                    ownerReferences:
                                      items:
                                        properties:
                                          apiVersion:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.apiVersion"
                                          blockOwnerDeletion:
                                            type: "boolean"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.blockOwnerDeletion"
                                          controller:
                                            type: "boolean"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.controller"
                                          kind:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.kind"
                                          name:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.name"
                                          uid:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.uid"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences"
                                    resourceVersion:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.resourceVersion"
                                    selfLink:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.selfLink"
                                    uid:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.uid"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata"
                                spec:
                                  properties:
                                    accessModes:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.accessModes"
                                    dataSource:
                                      properties:
                                        apiGroup:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSource.apiGroup"
                                        kind:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSource.kind"
                                        name:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSource.name"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSource"
                                    dataSourceRef:
                                      properties:
                                        apiGroup:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef.apiGroup"
                                        kind:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef.kind"
                                        name:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef.name"
                                        namespace:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef.namespace"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef"
                                    resources:
                                      properties:
                                        limits:
                                          additionalProperties:
                                            anyOf:
                                            - type: "integer"
                                            - type: "string"
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.resources.limits"
                                        requests:
                                          additionalProperties:
                                            anyOf:
                                            - type: "integer"
                                            - type: "string"
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.resources.requests"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.resources"
                                    selector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector"
                                    storageClassName:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.storageClassName"
                                    volumeAttributesClassName:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.volumeAttributesClassName"
                                    volumeMode:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.volumeMode"
                                    volumeName:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.volumeName"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.ephemeral"
                        fc:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.fc.fsType"
                            lun:
                              type: "integer"
                              description: "See kubectl explain pod.spec.volumes.fc.lun"
                              minimum: -2147483648
                              maximum: 2147483647
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.fc.readOnly"
                            targetWWNs:
                              items:
                                type: "string"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.fc.targetWWNs"
                            wwids:
                              items:
                                type: "string"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.fc.wwids"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.fc"
                        flexVolume:
                          properties:
                            driver:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.flexVolume.driver"
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.flexVolume.fsType"
                            options:
                              additionalProperties:
                                type: "string"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.flexVolume.options"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.flexVolume.readOnly"
                            secretRef:
                              properties:
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.volumes.flexVolume.secretRef.name"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.flexVolume.secretRef"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.flexVolume"
                        flocker:
                          properties:
                            datasetName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.flocker.datasetName"
                            datasetUUID:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.flocker.datasetUUID"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.flocker"
                        gcePersistentDisk:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.gcePersistentDisk.fsType"
                            partition:
                              type: "integer"
                              description: "See kubectl explain pod.spec.volumes.gcePersistentDisk.partition"
                              minimum: -2147483648
                              maximum: 2147483647
                            pdName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.gcePersistentDisk.pdName"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.gcePersistentDisk.readOnly"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.gcePersistentDisk"
                        gitRepo:
                          properties:
                            directory:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.gitRepo.directory"
                            repository:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.gitRepo.repository"
                            revision:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.gitRepo.revision"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.gitRepo"
                        glusterfs:
                          properties:
                            endpoints:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.glusterfs.endpoints"
                            path:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.glusterfs.path"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.glusterfs.readOnly"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.glusterfs"
                        hostPath:
                          properties:
                            path:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.hostPath.path"
                            type:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.hostPath.type"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.hostPath"
                        image:
                          properties:
                            pullPolicy:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.image.pullPolicy"
                            reference:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.image.reference"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.image"
                        iscsi:
                          properties:
                            chapAuthDiscovery:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.iscsi.chapAuthDiscovery"
                            chapAuthSession:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.iscsi.chapAuthSession"
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.iscsi.fsType"
                            initiatorName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.iscsi.initiatorName"
                            iqn:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.iscsi.iqn"
                            iscsiInterface:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.iscsi.iscsiInterface"
                            lun:
                              type: "integer"
                              description: "See kubectl explain pod.spec.volumes.iscsi.lun"
                              minimum: -2147483648
                              maximum: 2147483647
                            portals:
                              items:
                                type: "string"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.iscsi.portals"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.iscsi.readOnly"
                            secretRef:
                              properties:
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.volumes.iscsi.secretRef.name"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.iscsi.secretRef"
                            targetPortal:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.iscsi.targetPortal"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.iscsi"
                        name:
                          type: "string"
                          description: "See kubectl explain pod.spec.volumes.name"
                        nfs:
                          properties:
                            path:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.nfs.path"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.nfs.readOnly"
                            server:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.nfs.server"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.nfs"
                        persistentVolumeClaim:
                          properties:
                            claimName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.persistentVolumeClaim.claimName"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.persistentVolumeClaim.readOnly"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.persistentVolumeClaim"
                        photonPersistentDisk:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.photonPersistentDisk.fsType"
                            pdID:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.photonPersistentDisk.pdID"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.photonPersistentDisk"
                        portworxVolume:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.portworxVolume.fsType"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.portworxVolume.readOnly"
                            volumeID:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.portworxVolume.volumeID"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.portworxVolume"
                        projected:
                          properties:
                            defaultMode:
                              type: "integer"
                              description: "See kubectl explain pod.spec.volumes.projected.defaultMode"
                              minimum: -2147483648
                              maximum: 2147483647
                            sources:
                              items:
                                properties:
                                  clusterTrustBundle:
                                    properties:
                                      labelSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: "string"
                                                  description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchExpressions.key"
                                                operator:
                                                  type: "string"
                                                  description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchExpressions.operator"
                                                values:
                                                  items:
                                                    type: "string"
                                                  type: "array"
                                                  description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchExpressions.values"
                                              type: "object"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchExpressions"
                                          matchLabels:
                                            additionalProperties:
                                              type: "string"
                                            type: "object"
                                            description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchLabels"
                                        type: "object"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector"
                                      name:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.name"
                                      optional:
                                        type: "boolean"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.optional"
                                      path:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.path"
                                      signerName:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.signerName"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle"
                                  configMap:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            key:
                                              type: "string"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.configMap.items.key"
                                            mode:
                                              type: "integer"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.configMap.items.mode"
                                              minimum: -2147483648
                                              maximum: 2147483647
                                            path:
                                              type: "string"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.configMap.items.path"
                                          type: "object"
                                        type: "array"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.configMap.items"
                                      name:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.configMap.name"
                                      optional:
                                        type: "boolean"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.configMap.optional"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.volumes.projected.sources.configMap"
                                  downwardAPI:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            fieldRef:
                                              properties:
                                                apiVersion:
                                                  type: "string"
                                                  description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.fieldRef.apiVersion"
                                                fieldPath:
                                                  type: "string"
                                                  description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.fieldRef.fieldPath"
                                              type: "object"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.fieldRef"
                                            mode:
                                              type: "integer"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.mode"
                                              minimum: -2147483648
                                              maximum: 2147483647
                                            path:
                                              type: "string"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.path"
                                            resourceFieldRef:
                                              properties:
                                                containerName:
                                                  type: "string"
                                                  description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.resourceFieldRef.containerName"
                                                divisor:
                                                  anyOf:
                                                  - type: "integer"
                                                  - type: "string"
                                                  x-kubernetes-int-or-string: true
                                                  description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.resourceFieldRef.divisor"
                                                  pattern: "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
                                                resource:
                                                  type: "string"
                                                  description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.resourceFieldRef.resource"
                                              type: "object"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.resourceFieldRef"
                                          type: "object"
                                        type: "array"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.volumes.projected.sources.downwardAPI"
                                  podCertificate:
                                    properties:
                                      certificateChainPath:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.podCertificate.certificateChainPath"
                                      credentialBundlePath:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.podCertificate.credentialBundlePath"
                                      keyPath:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.podCertificate.keyPath"
                                      keyType:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.podCertificate.keyType"
                                      maxExpirationSeconds:
                                        type: "integer"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.podCertificate.maxExpirationSeconds"
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      signerName:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.podCertificate.signerName"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.volumes.projected.sources.podCertificate"
                                  secret:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            key:
                                              type: "string"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.secret.items.key"
                                            mode:
                                              type: "integer"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.secret.items.mode"
                                              minimum: -2147483648
                                              maximum: 2147483647
                                            path:
                                              type: "string"
                                              description: "See kubectl explain pod.spec.volumes.projected.sources.secret.items.path"
                                          type: "object"
                                        type: "array"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.secret.items"
                                      name:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.secret.name"
                                      optional:
                                        type: "boolean"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.secret.optional"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.volumes.projected.sources.secret"
                                  serviceAccountToken:
                                    properties:
                                      audience:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken.audience"
                                      expirationSeconds:
                                        type: "integer"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken.expirationSeconds"
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      path:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken.path"
                                    type: "object"
                                    description: "See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken"
                                type: "object"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.projected.sources"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.projected"
                        quobyte:
                          properties:
                            group:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.quobyte.group"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.quobyte.readOnly"
                            registry:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.quobyte.registry"
                            tenant:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.quobyte.tenant"
                            user:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.quobyte.user"
                            volume:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.quobyte.volume"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.quobyte"
                        rbd:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.rbd.fsType"
                            image:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.rbd.image"
                            keyring:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.rbd.keyring"
                            monitors:
                              items:
                                type: "string"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.rbd.monitors"
                            pool:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.rbd.pool"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.rbd.readOnly"
                            secretRef:
                              properties:
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.volumes.rbd.secretRef.name"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.rbd.secretRef"
                            user:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.rbd.user"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.rbd"
                        scaleIO:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.fsType"
                            gateway:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.gateway"
                            protectionDomain:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.protectionDomain"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.readOnly"
                            secretRef:
                              properties:
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.volumes.scaleIO.secretRef.name"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.secretRef"
                            sslEnabled:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.sslEnabled"
                            storageMode:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.storageMode"
                            storagePool:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.storagePool"
                            system:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.system"
                            volumeName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.scaleIO.volumeName"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.scaleIO"
                        secret:
                          properties:
                            defaultMode:
                              type: "integer"
                              description: "See kubectl explain pod.spec.volumes.secret.defaultMode"
                              minimum: -2147483648
                              maximum: 2147483647
                            items:
                              items:
                                properties:
                                  key:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.volumes.secret.items.key"
                                  mode:
                                    type: "integer"
                                    description: "See kubectl explain pod.spec.volumes.secret.items.mode"
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  path:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.volumes.secret.items.path"
                                type: "object"
                              type: "array"
                              description: "See kubectl explain pod.spec.volumes.secret.items"
                            optional:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.secret.optional"
                            secretName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.secret.secretName"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.secret"
                        storageos:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.storageos.fsType"
                            readOnly:
                              type: "boolean"
                              description: "See kubectl explain pod.spec.volumes.storageos.readOnly"
                            secretRef:
                              properties:
                                name:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.volumes.storageos.secretRef.name"
                              type: "object"
                              description: "See kubectl explain pod.spec.volumes.storageos.secretRef"
                            volumeName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.storageos.volumeName"
                            volumeNamespace:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.storageos.volumeNamespace"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.storageos"
                        vsphereVolume:
                          properties:
                            fsType:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.vsphereVolume.fsType"
                            storagePolicyID:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.vsphereVolume.storagePolicyID"
                            storagePolicyName:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.vsphereVolume.storagePolicyName"
                            volumePath:
                              type: "string"
                              description: "See kubectl explain pod.spec.volumes.vsphereVolume.volumePath"
                          type: "object"
                          description: "See kubectl explain pod.spec.volumes.vsphereVolume"
                      type: "object"
                    maxItems: 32
                    type: "array"
                type: "object"
              pooler:
                description: "If given, even as {}, PgBouncer serves the primary as NAME-pooler."
                properties:
                  image:
                    description: "An image with PgBouncer 1.24 or later and Python 3.11 or later. The default is the chart's Postgres image; spec.image does not move it."
                    maxLength: 512
                    minLength: 1
                    pattern: "^\\S+$"
                    type: "string"
                  instances:
                    default: 2
                    description: "How many PgBouncer pods to run, from 1 to 9."
                    maximum: 9.0
                    minimum: 1.0
                    type: "integer"
                  mode:
                    default: "Transaction"
                    description: "Transaction: a client holds a server connection for one transaction, and waits through planned changes. Session: it holds one until it leaves."
                    enum:
                    - "Session"
                    - "Transaction"
                    type: "string"
                  parameters:
                    additionalProperties:
                      x-kubernetes-preserve-unknown-fields: true
                    description: "pgbouncer.ini settings, as strings, numbers or booleans. The size of the pools follows max_connections."
                    maxProperties: 64
                    type: "object"
                  resources:
                    description: "Each pod's CPU and memory."
                    properties:
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: "integer"
                          - type: "string"
                          x-kubernetes-int-or-string: true
                        description: "The most cpu, memory and ephemeral-storage that an instance may use."
                        maxProperties: 8
                        type: "object"
                        x-kubernetes-validations:
                        - message: "only cpu, memory and ephemeral-storage can be set; the operator sizes hugepages-* from spec.postgres.parameters and spec.hugePages"
                          rule: "self.all(k, k in ['cpu', 'memory', 'ephemeral-storage'])"
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: "integer"
                          - type: "string"
                          x-kubernetes-int-or-string: true
                        description: "Reserved cpu, memory and ephemeral-storage. Memory defaults to its limit, else to 256Mi."
                        maxProperties: 8
                        type: "object"
                        x-kubernetes-validations:
                        - message: "only cpu, memory and ephemeral-storage can be set; the operator sizes hugepages-* from spec.postgres.parameters and spec.hugePages"
                          rule: "self.all(k, k in ['cpu', 'memory', 'ephemeral-storage'])"
                    type: "object"
                  scheduling:
                    description: "Where the pods may run. The default takes the tolerations and the priority class of spec.scheduling."
                    properties:
                      affinity:
                        description: "Node and pod affinity, as in a Pod."
                        properties:
                          nodeAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    preference:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions"
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference"
                                    weight:
                                      type: "integer"
                                      description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight"
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: "object"
                                type: "array"
                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution"
                              requiredDuringSchedulingIgnoredDuringExecution:
                                properties:
                                  nodeSelectorTerms:
                                    items:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions"
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields"
                                      type: "object"
                                    type: "array"
                                    description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms"
                                type: "object"
                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"
                            type: "object"
                            description: "See kubectl explain pod.spec.affinity.nodeAffinity"
                          podAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: "string"
                                                    description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.key"
                                                  operator:
                                                    type: "string"
                                                    description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.operator"
                                                  values:
                                                    items:
                                                      type: "string"
                                                    type: "array"
                                                    description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.values"
                                                type: "object"
                                              type: "array"
                                              description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions"
                                            matchLabels:
                                              additionalProperties:
                                                type: "string"
                                              type: "object"
                                              description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector"
                                        matchLabelKeys:
                                          items:
                                            type: "string"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys"
                                        mismatchLabelKeys:
                                          items:
                                            type: "string"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.mismatchLabelKeys"
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: "string"
                                                    description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.key"
                                                  operator:
                                                    type: "string"
                                                    description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.operator"
                                                  values:
                                                    items:
                                                      type: "string"
                                                    type: "array"
                                                    description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.values"
                                                type: "object"
                                              type: "array"
                                              description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions"
                                            matchLabels:
                                              additionalProperties:
                                                type: "string"
                                              type: "object"
                                              description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchLabels"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector"
                                        namespaces:
                                          items:
                                            type: "string"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaces"
                                        topologyKey:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.topologyKey"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm"
                                    weight:
                                      type: "integer"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight"
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: "object"
                                type: "array"
                                description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution"
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector"
                                    matchLabelKeys:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys"
                                    mismatchLabelKeys:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.mismatchLabelKeys"
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector"
                                    namespaces:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaces"
                                    topologyKey:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.topologyKey"
                                  type: "object"
                                type: "array"
                                description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution"
                            type: "object"
                            description: "See kubectl explain pod.spec.affinity.podAffinity"
                          podAntiAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: "string"
                                                    description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.key"
                                                  operator:
                                                    type: "string"
                                                    description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.operator"
                                                  values:
                                                    items:
                                                      type: "string"
                                                    type: "array"
                                                    description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.values"
                                                type: "object"
                                              type: "array"
                                              description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions"
                                            matchLabels:
                                              additionalProperties:
                                                type: "string"
                                              type: "object"
                                              description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector"
                                        matchLabelKeys:
                                          items:
                                            type: "string"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys"
                                        mismatchLabelKeys:
                                          items:
                                            type: "string"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.mismatchLabelKeys"
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: "string"
                                                    description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.key"
                                                  operator:
                                                    type: "string"
                                                    description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.operator"
                                                  values:
                                                    items:
                                                      type: "string"
                                                    type: "array"
                                                    description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.values"
                                                type: "object"
                                              type: "array"
                                              description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions"
                                            matchLabels:
                                              additionalProperties:
                                                type: "string"
                                              type: "object"
                                              description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchLabels"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector"
                                        namespaces:
                                          items:
                                            type: "string"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaces"
                                        topologyKey:
                                          type: "string"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.topologyKey"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm"
                                    weight:
                                      type: "integer"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight"
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: "object"
                                type: "array"
                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution"
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector"
                                    matchLabelKeys:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys"
                                    mismatchLabelKeys:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.mismatchLabelKeys"
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector"
                                    namespaces:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaces"
                                    topologyKey:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.topologyKey"
                                  type: "object"
                                type: "array"
                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution"
                            type: "object"
                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity"
                        type: "object"
                      nodeSelector:
                        additionalProperties:
                          type: "string"
                        description: "Labels that a node must have."
                        type: "object"
                      priorityClassName:
                        description: "The pods' PriorityClass."
                        type: "string"
                      tolerations:
                        description: "Node taints to tolerate."
                        items:
                          properties:
                            effect:
                              type: "string"
                              description: "See kubectl explain pod.spec.tolerations.effect"
                            key:
                              type: "string"
                              description: "See kubectl explain pod.spec.tolerations.key"
                            operator:
                              type: "string"
                              description: "See kubectl explain pod.spec.tolerations.operator"
                            tolerationSeconds:
                              type: "integer"
                              description: "See kubectl explain pod.spec.tolerations.tolerationSeconds"
                              minimum: -2147483648
                              maximum: 2147483647
                            value:
                              type: "string"
                              description: "See kubectl explain pod.spec.tolerations.value"
                          type: "object"
                        type: "array"
                      topologySpreadConstraints:
                        description: "How to spread pods over zones or other domains, as in a Pod."
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.key"
                                      operator:
                                        type: "string"
                                        description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.operator"
                                      values:
                                        items:
                                          type: "string"
                                        type: "array"
                                        description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.values"
                                    type: "object"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions"
                                matchLabels:
                                  additionalProperties:
                                    type: "string"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchLabels"
                              type: "object"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector"
                            matchLabelKeys:
                              items:
                                type: "string"
                              type: "array"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.matchLabelKeys"
                            maxSkew:
                              type: "integer"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.maxSkew"
                              minimum: -2147483648
                              maximum: 2147483647
                            minDomains:
                              type: "integer"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.minDomains"
                              minimum: -2147483648
                              maximum: 2147483647
                            nodeAffinityPolicy:
                              type: "string"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.nodeAffinityPolicy"
                            nodeTaintsPolicy:
                              type: "string"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.nodeTaintsPolicy"
                            topologyKey:
                              type: "string"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.topologyKey"
                            whenUnsatisfiable:
                              type: "string"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.whenUnsatisfiable"
                          type: "object"
                        type: "array"
                    type: "object"
                type: "object"
              postgres:
                description: "PostgreSQL's own configuration."
                properties:
                  hba:
                    description: "Up to 100 pg_hba.conf lines. They follow the operator's own rules and precede the default, which admits any role but postgres by password over TLS."
                    items:
                      type: "string"
                    maxItems: 100
                    type: "array"
                  ident:
                    description: "Up to 100 pg_ident.conf lines, for the maps that hba names."
                    items:
                      type: "string"
                    maxItems: 100
                    type: "array"
                  parameters:
                    additionalProperties:
                      x-kubernetes-preserve-unknown-fields: true
                    description: "Up to 200 postgresql.conf parameters, as strings, numbers or booleans. shared_buffers defaults to a quarter of the memory limit, else to 128MB."
                    maxProperties: 200
                    type: "object"
                type: "object"
              resources:
                description: "Each instance's CPU, and its memory outside the shared segment. The operator adds the segment and the huge pages."
                properties:
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: "integer"
                      - type: "string"
                      x-kubernetes-int-or-string: true
                    description: "The most cpu, memory and ephemeral-storage that an instance may use."
                    maxProperties: 8
                    type: "object"
                    x-kubernetes-validations:
                    - message: "only cpu, memory and ephemeral-storage can be set; the operator sizes hugepages-* from spec.postgres.parameters and spec.hugePages"
                      rule: "self.all(k, k in ['cpu', 'memory', 'ephemeral-storage'])"
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: "integer"
                      - type: "string"
                      x-kubernetes-int-or-string: true
                    description: "Reserved cpu, memory and ephemeral-storage. Memory defaults to its limit, else to 256Mi."
                    maxProperties: 8
                    type: "object"
                    x-kubernetes-validations:
                    - message: "only cpu, memory and ephemeral-storage can be set; the operator sizes hugepages-* from spec.postgres.parameters and spec.hugePages"
                      rule: "self.all(k, k in ['cpu', 'memory', 'ephemeral-storage'])"
                type: "object"
              restore:
                description: "The backup that a new cluster starts from. It never overwrites data."
                properties:
                  backup:
                    description: "A backup's label, such as 20260102-020000F. Without a time, the data is as it was when that backup ended."
                    maxLength: 64
                    type: "string"
                  repository:
                    description: "The source's repository. It is only read."
                    properties:
                      azure:
                        description: "A container in Azure Blob Storage."
                        properties:
                          account:
                            description: "The storage account, unless the endpoint names it."
                            maxLength: 63
                            type: "string"
                          caSecret:
                            description: "A Secret whose key ca.crt is the store's certificate authority. The default is the public ones."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          container:
                            description: "The container's name. It must exist."
                            maxLength: 63
                            type: "string"
                          credentialsSecret:
                            description: "A Secret with either AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          endpoint:
                            description: "The account's or the container's URL. The default is Azure's public cloud."
                            maxLength: 255
                            type: "string"
                          identity:
                            description: "In place of a key: the managed identity that the metadata service gives the pod."
                            enum:
                            - "ManagedIdentity"
                            type: "string"
                        required:
                        - "container"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      encryptionSecret:
                        description: "A Secret whose key passphrase encrypts all that is stored. Nothing can be restored without it, and it cannot be changed for the same path."
                        maxLength: 253
                        minLength: 1
                        type: "string"
                      gcs:
                        description: "A bucket in Google Cloud Storage."
                        properties:
                          bucket:
                            description: "The bucket's name or URL. It must exist."
                            maxLength: 255
                            type: "string"
                          credentialsSecret:
                            description: "A Secret whose key key.json is a service account's key."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          identity:
                            description: "In place of a key: the identity of the instances' ServiceAccount, NAME-postgres."
                            enum:
                            - "WorkloadIdentity"
                            type: "string"
                        required:
                        - "bucket"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      path:
                        description: "The folder in the bucket or volume. The default is /NAMESPACE/NAME of this cluster."
                        maxLength: 512
                        type: "string"
                      s3:
                        description: "A bucket in S3, or in a store that speaks its protocol."
                        properties:
                          bucket:
                            description: "The bucket's name. It must exist."
                            maxLength: 255
                            type: "string"
                          caSecret:
                            description: "A Secret whose key ca.crt is the store's certificate authority. The default is the public ones."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          credentialsSecret:
                            description: "A Secret with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally AWS_SESSION_TOKEN."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          endpoint:
                            description: "The store's host and port, or its URL. It is HTTPS unless it says http://. The default is Amazon S3 in the region."
                            maxLength: 255
                            type: "string"
                          identity:
                            description: "The pod's own identity, in place of keys. WebIdentity: the role that spec.serviceAccountAnnotations names. InstanceProfile: the node's role."
                            enum:
                            - "InstanceProfile"
                            - "WebIdentity"
                            type: "string"
                          region:
                            description: "The bucket's region. The default is us-east-1."
                            maxLength: 64
                            type: "string"
                          uriStyle:
                            description: "Whether the bucket goes into the Host name or the Path. The default is Path with an endpoint, else Host."
                            enum:
                            - "Host"
                            - "Path"
                            type: "string"
                        required:
                        - "bucket"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      volume:
                        description: "A volume that every instance mounts."
                        properties:
                          claimName:
                            description: "A ReadWriteMany claim in this namespace. The operator never deletes it."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                        required:
                        - "claimName"
                        type: "object"
                    type: "object"
                    x-kubernetes-validations:
                    - message: "give one of s3, azure, gcs and volume"
                      rule: "[has(self.s3), has(self.azure), has(self.gcs), has(self.volume)].exists_one(given, given)"
                  stanza:
                    description: "The source's status.backup.stanza. Needed only if the path holds more than one."
                    maxLength: 128
                    type: "string"
                  time:
                    description: "The last moment to restore, with its zone, such as 2026-01-02T15:04:05Z. Or latest, for all that was archived, which is the default unless a backup is named."
                    maxLength: 64
                    type: "string"
                required:
                - "repository"
                type: "object"
              roles:
                description: "Up to 100 roles, beside app. Removing an entry drops nothing."
                items:
                  properties:
                    bypassRowSecurity:
                      description: "Whether row-level security passes it by."
                      type: "boolean"
                    connectionLimit:
                      description: "The most sessions that it may have. The default, -1, is no limit."
                      maximum: 1000000.0
                      minimum: -1.0
                      type: "integer"
                    createDatabase:
                      description: "Whether it can create databases."
                      type: "boolean"
                    createRole:
                      description: "Whether it can create roles."
                      type: "boolean"
                    database:
                      description: "The database in its connection Secret. The default is the first that it owns, else app."
                      maxLength: 63
                      minLength: 1
                      type: "string"
                    login:
                      description: "Whether it can connect, and so gets a password and a Secret. The default is false, but true for app."
                      type: "boolean"
                    memberOf:
                      description: "The roles whose rights it has. If given, any other membership is revoked."
                      items:
                        type: "string"
                      maxItems: 50
                      type: "array"
                    name:
                      description: "The name, exactly as Postgres stores it: case counts, and nothing is quoted."
                      maxLength: 63
                      minLength: 1
                      type: "string"
                    passwordSecret:
                      description: "A Secret whose key password is its password, and is followed. The default is a generated one."
                      maxLength: 253
                      minLength: 1
                      type: "string"
                    replication:
                      description: "Whether it can stream changes."
                      type: "boolean"
                    secretName:
                      description: "The name of its connection Secret. The default is CLUSTER-role-NAME; status.roles lists it."
                      maxLength: 253
                      minLength: 1
                      type: "string"
                    superuser:
                      description: "Whether it is a superuser."
                      type: "boolean"
                  required:
                  - "name"
                  type: "object"
                maxItems: 100
                type: "array"
              scheduling:
                description: "Where instances may run, beside the rules that the operator adds."
                properties:
                  affinity:
                    description: "Node and pod affinity, as in a Pod."
                    properties:
                      nodeAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                preference:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.key"
                                          operator:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.operator"
                                          values:
                                            items:
                                              type: "string"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.values"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions"
                                    matchFields:
                                      items:
                                        properties:
                                          key:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.key"
                                          operator:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.operator"
                                          values:
                                            items:
                                              type: "string"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.values"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference"
                                weight:
                                  type: "integer"
                                  description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight"
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: "object"
                            type: "array"
                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution"
                          requiredDuringSchedulingIgnoredDuringExecution:
                            properties:
                              nodeSelectorTerms:
                                items:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.key"
                                          operator:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.operator"
                                          values:
                                            items:
                                              type: "string"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.values"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions"
                                    matchFields:
                                      items:
                                        properties:
                                          key:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.key"
                                          operator:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.operator"
                                          values:
                                            items:
                                              type: "string"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.values"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields"
                                  type: "object"
                                type: "array"
                                description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms"
                            type: "object"
                            description: "See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"
                        type: "object"
                        description: "See kubectl explain pod.spec.affinity.nodeAffinity"
                      podAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector"
                                    matchLabelKeys:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys"
                                    mismatchLabelKeys:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.mismatchLabelKeys"
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector"
                                    namespaces:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaces"
                                    topologyKey:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.topologyKey"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm"
                                weight:
                                  type: "integer"
                                  description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight"
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: "object"
                            type: "array"
                            description: "See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution"
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.key"
                                          operator:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.operator"
                                          values:
                                            items:
                                              type: "string"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.values"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions"
                                    matchLabels:
                                      additionalProperties:
                                        type: "string"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector"
                                matchLabelKeys:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys"
                                mismatchLabelKeys:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.mismatchLabelKeys"
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.key"
                                          operator:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.operator"
                                          values:
                                            items:
                                              type: "string"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.values"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions"
                                    matchLabels:
                                      additionalProperties:
                                        type: "string"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchLabels"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector"
                                namespaces:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaces"
                                topologyKey:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.topologyKey"
                              type: "object"
                            type: "array"
                            description: "See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution"
                        type: "object"
                        description: "See kubectl explain pod.spec.affinity.podAffinity"
                      podAntiAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector"
                                    matchLabelKeys:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys"
                                    mismatchLabelKeys:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.mismatchLabelKeys"
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.key"
                                              operator:
                                                type: "string"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.operator"
                                              values:
                                                items:
                                                  type: "string"
                                                type: "array"
                                                description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.values"
                                            type: "object"
                                          type: "array"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          type: "object"
                                          description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchLabels"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector"
                                    namespaces:
                                      items:
                                        type: "string"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaces"
                                    topologyKey:
                                      type: "string"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.topologyKey"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm"
                                weight:
                                  type: "integer"
                                  description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight"
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: "object"
                            type: "array"
                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution"
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.key"
                                          operator:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.operator"
                                          values:
                                            items:
                                              type: "string"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.values"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions"
                                    matchLabels:
                                      additionalProperties:
                                        type: "string"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector"
                                matchLabelKeys:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys"
                                mismatchLabelKeys:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.mismatchLabelKeys"
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.key"
                                          operator:
                                            type: "string"
                                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.operator"
                                          values:
                                            items:
                                              type: "string"
                                            type: "array"
                                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.values"
                                        type: "object"
                                      type: "array"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions"
                                    matchLabels:
                                      additionalProperties:
                                        type: "string"
                                      type: "object"
                                      description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchLabels"
                                  type: "object"
                                  description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector"
                                namespaces:
                                  items:
                                    type: "string"
                                  type: "array"
                                  description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaces"
                                topologyKey:
                                  type: "string"
                                  description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.topologyKey"
                              type: "object"
                            type: "array"
                            description: "See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution"
                        type: "object"
                        description: "See kubectl explain pod.spec.affinity.podAntiAffinity"
                    type: "object"
                  nodeSelector:
                    additionalProperties:
                      type: "string"
                    description: "Labels that a node must have."
                    type: "object"
                  priorityClassName:
                    description: "The pods' PriorityClass."
                    type: "string"
                  tolerations:
                    description: "Node taints to tolerate."
                    items:
                      properties:
                        effect:
                          type: "string"
                          description: "See kubectl explain pod.spec.tolerations.effect"
                        key:
                          type: "string"
                          description: "See kubectl explain pod.spec.tolerations.key"
                        operator:
                          type: "string"
                          description: "See kubectl explain pod.spec.tolerations.operator"
                        tolerationSeconds:
                          type: "integer"
                          description: "See kubectl explain pod.spec.tolerations.tolerationSeconds"
                          minimum: -2147483648
                          maximum: 2147483647
                        value:
                          type: "string"
                          description: "See kubectl explain pod.spec.tolerations.value"
                      type: "object"
                    type: "array"
                  topologySpreadConstraints:
                    description: "How to spread pods over zones or other domains, as in a Pod."
                    items:
                      properties:
                        labelSelector:
                          properties:
                            matchExpressions:
                              items:
                                properties:
                                  key:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.key"
                                  operator:
                                    type: "string"
                                    description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.operator"
                                  values:
                                    items:
                                      type: "string"
                                    type: "array"
                                    description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.values"
                                type: "object"
                              type: "array"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions"
                            matchLabels:
                              additionalProperties:
                                type: "string"
                              type: "object"
                              description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchLabels"
                          type: "object"
                          description: "See kubectl explain pod.spec.topologySpreadConstraints.labelSelector"
                        matchLabelKeys:
                          items:
                            type: "string"
                          type: "array"
                          description: "See kubectl explain pod.spec.topologySpreadConstraints.matchLabelKeys"
                        maxSkew:
                          type: "integer"
                          description: "See kubectl explain pod.spec.topologySpreadConstraints.maxSkew"
                          minimum: -2147483648
                          maximum: 2147483647
                        minDomains:
                          type: "integer"
                          description: "See kubectl explain pod.spec.topologySpreadConstraints.minDomains"
                          minimum: -2147483648
                          maximum: 2147483647
                        nodeAffinityPolicy:
                          type: "string"
                          description: "See kubectl explain pod.spec.topologySpreadConstraints.nodeAffinityPolicy"
                        nodeTaintsPolicy:
                          type: "string"
                          description: "See kubectl explain pod.spec.topologySpreadConstraints.nodeTaintsPolicy"
                        topologyKey:
                          type: "string"
                          description: "See kubectl explain pod.spec.topologySpreadConstraints.topologyKey"
                        whenUnsatisfiable:
                          type: "string"
                          description: "See kubectl explain pod.spec.topologySpreadConstraints.whenUnsatisfiable"
                      type: "object"
                    type: "array"
                type: "object"
              serviceAccountAnnotations:
                additionalProperties:
                  type: "string"
                description: "Annotations for the instances' ServiceAccount, such as a cloud identity."
                type: "object"
              services:
                description: "How the Services are exposed."
                properties:
                  pooler:
                    description: "NAME-pooler, while there is a pooler."
                    properties:
                      annotations:
                        additionalProperties:
                          type: "string"
                        description: "Annotations, beside those of spec.metadata."
                        maxProperties: 64
                        type: "object"
                      labels:
                        additionalProperties:
                          type: "string"
                        description: "Labels, beside those of spec.metadata."
                        maxProperties: 64
                        type: "object"
                      loadBalancerSourceRanges:
                        description: "The networks that a load balancer admits, such as 192.0.2.0/24."
                        items:
                          type: "string"
                        maxItems: 100
                        type: "array"
                      type:
                        description: "ClusterIP, which is the default, NodePort or LoadBalancer."
                        enum:
                        - "ClusterIP"
                        - "LoadBalancer"
                        - "NodePort"
                        type: "string"
                    type: "object"
                  r:
                    description: "NAME-r, every ready instance."
                    properties:
                      annotations:
                        additionalProperties:
                          type: "string"
                        description: "Annotations, beside those of spec.metadata."
                        maxProperties: 64
                        type: "object"
                      labels:
                        additionalProperties:
                          type: "string"
                        description: "Labels, beside those of spec.metadata."
                        maxProperties: 64
                        type: "object"
                      loadBalancerSourceRanges:
                        description: "The networks that a load balancer admits, such as 192.0.2.0/24."
                        items:
                          type: "string"
                        maxItems: 100
                        type: "array"
                      type:
                        description: "ClusterIP, which is the default, NodePort or LoadBalancer."
                        enum:
                        - "ClusterIP"
                        - "LoadBalancer"
                        - "NodePort"
                        type: "string"
                    type: "object"
                  ro:
                    description: "NAME-ro, the ready replicas."
                    properties:
                      annotations:
                        additionalProperties:
                          type: "string"
                        description: "Annotations, beside those of spec.metadata."
                        maxProperties: 64
                        type: "object"
                      labels:
                        additionalProperties:
                          type: "string"
                        description: "Labels, beside those of spec.metadata."
                        maxProperties: 64
                        type: "object"
                      loadBalancerSourceRanges:
                        description: "The networks that a load balancer admits, such as 192.0.2.0/24."
                        items:
                          type: "string"
                        maxItems: 100
                        type: "array"
                      type:
                        description: "ClusterIP, which is the default, NodePort or LoadBalancer."
                        enum:
                        - "ClusterIP"
                        - "LoadBalancer"
                        - "NodePort"
                        type: "string"
                    type: "object"
                  rw:
                    description: "NAME-rw, the primary."
                    properties:
                      annotations:
                        additionalProperties:
                          type: "string"
                        description: "Annotations, beside those of spec.metadata."
                        maxProperties: 64
                        type: "object"
                      labels:
                        additionalProperties:
                          type: "string"
                        description: "Labels, beside those of spec.metadata."
                        maxProperties: 64
                        type: "object"
                      loadBalancerSourceRanges:
                        description: "The networks that a load balancer admits, such as 192.0.2.0/24."
                        items:
                          type: "string"
                        maxItems: 100
                        type: "array"
                      type:
                        description: "ClusterIP, which is the default, NodePort or LoadBalancer."
                        enum:
                        - "ClusterIP"
                        - "LoadBalancer"
                        - "NodePort"
                        type: "string"
                    type: "object"
                type: "object"
              standby:
                description: "Follows another cluster, and serves reads. Removing it promotes this one. Adding it to a primary stops its writes."
                properties:
                  repository:
                    description: "The source's spec.backup.repository, with its path. It is only read."
                    properties:
                      azure:
                        description: "A container in Azure Blob Storage."
                        properties:
                          account:
                            description: "The storage account, unless the endpoint names it."
                            maxLength: 63
                            type: "string"
                          caSecret:
                            description: "A Secret whose key ca.crt is the store's certificate authority. The default is the public ones."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          container:
                            description: "The container's name. It must exist."
                            maxLength: 63
                            type: "string"
                          credentialsSecret:
                            description: "A Secret with either AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          endpoint:
                            description: "The account's or the container's URL. The default is Azure's public cloud."
                            maxLength: 255
                            type: "string"
                          identity:
                            description: "In place of a key: the managed identity that the metadata service gives the pod."
                            enum:
                            - "ManagedIdentity"
                            type: "string"
                        required:
                        - "container"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      encryptionSecret:
                        description: "A Secret whose key passphrase encrypts all that is stored. Nothing can be restored without it, and it cannot be changed for the same path."
                        maxLength: 253
                        minLength: 1
                        type: "string"
                      gcs:
                        description: "A bucket in Google Cloud Storage."
                        properties:
                          bucket:
                            description: "The bucket's name or URL. It must exist."
                            maxLength: 255
                            type: "string"
                          credentialsSecret:
                            description: "A Secret whose key key.json is a service account's key."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          identity:
                            description: "In place of a key: the identity of the instances' ServiceAccount, NAME-postgres."
                            enum:
                            - "WorkloadIdentity"
                            type: "string"
                        required:
                        - "bucket"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      path:
                        description: "The folder in the bucket or volume. The default is /NAMESPACE/NAME of this cluster."
                        maxLength: 512
                        type: "string"
                      s3:
                        description: "A bucket in S3, or in a store that speaks its protocol."
                        properties:
                          bucket:
                            description: "The bucket's name. It must exist."
                            maxLength: 255
                            type: "string"
                          caSecret:
                            description: "A Secret whose key ca.crt is the store's certificate authority. The default is the public ones."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          credentialsSecret:
                            description: "A Secret with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally AWS_SESSION_TOKEN."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                          endpoint:
                            description: "The store's host and port, or its URL. It is HTTPS unless it says http://. The default is Amazon S3 in the region."
                            maxLength: 255
                            type: "string"
                          identity:
                            description: "The pod's own identity, in place of keys. WebIdentity: the role that spec.serviceAccountAnnotations names. InstanceProfile: the node's role."
                            enum:
                            - "InstanceProfile"
                            - "WebIdentity"
                            type: "string"
                          region:
                            description: "The bucket's region. The default is us-east-1."
                            maxLength: 64
                            type: "string"
                          uriStyle:
                            description: "Whether the bucket goes into the Host name or the Path. The default is Path with an endpoint, else Host."
                            enum:
                            - "Host"
                            - "Path"
                            type: "string"
                        required:
                        - "bucket"
                        type: "object"
                        x-kubernetes-validations:
                        - message: "give either credentialsSecret or identity"
                          rule: "has(self.credentialsSecret) != has(self.identity)"
                      volume:
                        description: "A volume that every instance mounts."
                        properties:
                          claimName:
                            description: "A ReadWriteMany claim in this namespace. The operator never deletes it."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                        required:
                        - "claimName"
                        type: "object"
                    type: "object"
                    x-kubernetes-validations:
                    - message: "give one of s3, azure, gcs and volume"
                      rule: "[has(self.s3), has(self.azure), has(self.gcs), has(self.volume)].exists_one(given, given)"
                    - message: "a standby follows an object store, and no volume"
                      rule: "!(has(self.volume))"
                  sourceSecret:
                    description: "A Secret with host, port, username and password of a replication role, and optionally ca.crt and sslmode."
                    maxLength: 253
                    minLength: 1
                    type: "string"
                type: "object"
                x-kubernetes-validations:
                - message: "give repository, sourceSecret or both"
                  rule: "has(self.repository) || has(self.sourceSecret)"
              storage:
                description: "Each instance's volume."
                properties:
                  growTo:
                    anyOf:
                    - type: "integer"
                    - type: "string"
                    description: "If given, a volume grows before it fills, up to this size."
                    x-kubernetes-int-or-string: true
                  size:
                    anyOf:
                    - type: "integer"
                    - type: "string"
                    description: "The volume's size, such as 100Gi. It can grow, and cannot shrink."
                    x-kubernetes-int-or-string: true
                  storageClassName:
                    description: "The StorageClass of new volumes. The default is the Kubernetes cluster's own."
                    maxLength: 253
                    pattern: "^([a-z0-9][-a-z0-9.]*)?$"
                    type: "string"
                required:
                - "size"
                type: "object"
              suspend:
                description: "Stops the operator from changing anything. Status and failover carry on."
                type: "boolean"
              tls:
                description: "The server's certificate. The default is one from the cluster's own authority."
                properties:
                  extraNames:
                    description: "More host names or IP addresses for the cluster's own certificate."
                    items:
                      type: "string"
                    maxItems: 50
                    type: "array"
                  secretName:
                    description: "A Secret with tls.crt, tls.key and, unless the authority is a public one, ca.crt. It is followed when it changes."
                    maxLength: 253
                    minLength: 1
                    type: "string"
                type: "object"
              upgrade:
                description: "Upgrades the data to the major version of a new spec.image."
                properties:
                  keepRollbackFor:
                    description: "How long the annotation hugepg.io/rollback works, such as 30m or 72h. The default is 24h."
                    maxLength: 32
                    type: "string"
                  toMajor:
                    description: "The major version of spec.image."
                    maximum: 99.0
                    minimum: 1.0
                    type: "integer"
                required:
                - "toMajor"
                type: "object"
              walStorage:
                description: "A volume of its own for each instance's WAL. It can be added, and cannot be removed."
                properties:
                  growTo:
                    anyOf:
                    - type: "integer"
                    - type: "string"
                    description: "If given, a volume grows before it fills, up to this size."
                    x-kubernetes-int-or-string: true
                  size:
                    anyOf:
                    - type: "integer"
                    - type: "string"
                    description: "The volume's size, such as 100Gi. It can grow, and cannot shrink."
                    x-kubernetes-int-or-string: true
                  storageClassName:
                    description: "The StorageClass of new volumes. The default is the Kubernetes cluster's own."
                    maxLength: 253
                    pattern: "^([a-z0-9][-a-z0-9.]*)?$"
                    type: "string"
                required:
                - "size"
                type: "object"
              warming:
                description: "How replicas follow the primary's hot blocks."
                properties:
                  continuous:
                    description: "False warms a replica only before a switchover, so a failover may find it cold."
                    type: "boolean"
                  readRate:
                    anyOf:
                    - type: "integer"
                    - type: "string"
                    description: "The most that a replica reads each second, such as 100Mi. The default reads all of shared_buffers in two minutes, and is at least 32Mi."
                    x-kubernetes-int-or-string: true
                type: "object"
            required:
            - "storage"
            type: "object"
            description: "What is asked for."
            x-kubernetes-validations:
            - message: "StrictSynchronous takes no write without a replica: raise instances, or use Synchronous"
              rule: "self.durability != 'StrictSynchronous' || self.instances > 1"
          status:
            properties:
              backup:
                description: "Where backups go, and what can be restored."
                properties:
                  drillRequest:
                    description: "The last value of the annotation hugepg.io/drill that has been answered."
                    type: "string"
                  lastBackup:
                    description: "The label of the newest backup."
                    type: "string"
                  lastBackupTime:
                    description: "When that ended."
                    type: "string"
                  lastDrill:
                    description: "The last drill that came to a result."
                    properties:
                      backup:
                        description: "The label of the backup that it restored."
                        type: "string"
                      failure:
                        description: "Why it failed."
                        type: "string"
                      passed:
                        description: "Whether the backup restored, and passed every check."
                        type: "boolean"
                      restoredTo:
                        description: "The time of the last commit that it restored."
                        type: "string"
                      seconds:
                        description: "The time to recover: copying the backup and replaying its WAL, without the checks."
                        type: "integer"
                      stanza:
                        description: "The stanza that it restored from."
                        type: "string"
                      time:
                        description: "When it ended."
                        type: "string"
                    type: "object"
                  oldStanzas:
                    description: "The stanzas that this cluster, or an earlier one of its name, has left in the path."
                    items:
                      properties:
                        expires:
                          description: "Whether retention will remove it. If not, it may be another database's."
                          type: "boolean"
                        lastWriteTime:
                          description: "When it was last written to."
                          type: "string"
                        name:
                          description: "Its name, for spec.restore.stanza."
                          type: "string"
                        storedBytes:
                          description: "The size of its backups and its WAL."
                          type: "integer"
                      type: "object"
                    type: "array"
                  path:
                    description: "The folder in the repository, for spec.restore.repository.path."
                    type: "string"
                  postponedDrill:
                    description: "A later drill that found no room, or was cut short."
                    properties:
                      cause:
                        description: "Why."
                        type: "string"
                      time:
                        description: "When it was given up."
                        type: "string"
                    type: "object"
                  recoverableFrom:
                    description: "The earliest time that can be restored."
                    type: "string"
                  recoverableTo:
                    description: "The latest time that can be restored."
                    type: "string"
                  stanza:
                    description: "This database's own part of that folder, for spec.restore.stanza."
                    type: "string"
                type: "object"
              conditions:
                description: "Ready, Reconciling, Stalled, Schedulable, HugePagesActive, PreemptionExposed, Redundant, SlotsHealthy, BackupHealthy, RestoreProven, Imported and Following."
                items:
                  properties:
                    lastTransitionTime:
                      description: "When the status last changed."
                      type: "string"
                    message:
                      description: "The fact, its cause and the fix, for people."
                      type: "string"
                    observedGeneration:
                      description: "The generation of the spec that this describes."
                      type: "integer"
                    reason:
                      description: "The cause, as one word for programs."
                      type: "string"
                    status:
                      description: "True, False or Unknown."
                      type: "string"
                    type:
                      description: "What the condition is about."
                      type: "string"
                  required:
                  - "lastTransitionTime"
                  - "message"
                  - "reason"
                  - "status"
                  - "type"
                  type: "object"
                type: "array"
              hugePages:
                description: "What each instance needs. Set once the size is known, even if nothing fits."
                properties:
                  pages:
                    description: "Huge pages requested by each instance."
                    type: "integer"
                  sharedMemory:
                    description: "The shared memory segment, as Postgres computed it."
                    type: "string"
                  size:
                    description: "The huge page size. Absent under the Disabled policy."
                    type: "string"
                type: "object"
              image:
                description: "The image that the cluster is meant to run."
                type: "string"
              instances:
                description: "Each instance, as observed."
                items:
                  properties:
                    awaitsRestart:
                      description: "What it gets only with its next pod."
                      items:
                        type: "string"
                      type: "array"
                    kernel:
                      description: "The node's kernel release."
                      type: "string"
                    name:
                      description: "The instance's name. Its pod is NAME-0."
                      type: "string"
                    node:
                      description: "The node that its pod is on."
                      type: "string"
                    pageSize:
                      description: "The page size of its shared memory, read from the running process."
                      type: "string"
                    queryMemory:
                      description: "The huge pages that its queries get, while Postgres answers."
                      properties:
                        parallel:
                          description: "The part of its shared memory that is kept for parallel queries."
                          type: "string"
                        transparentHugePages:
                          description: "Whether sorts and hash tables get transparent huge pages."
                          type: "boolean"
                      type: "object"
                    ready:
                      description: "Whether it takes writes or streams from the primary."
                      type: "boolean"
                    role:
                      description: "primary, standby (the leader of one) or replica, while Postgres answers."
                      type: "string"
                    warmth:
                      description: "Of a replica: the percentage of the primary's hot blocks that are in its buffers."
                      type: "integer"
                  type: "object"
                type: "array"
              observedGeneration:
                default: -1
                description: "The generation of the spec that this describes; -1 before the first."
                type: "integer"
              operation:
                description: "The long operation under way, if there is one."
                properties:
                  kind:
                    description: "What it is, such as Restore, Import, Upgrade, Switchover or Rebuild."
                    type: "string"
                  phase:
                    description: "The phase that it is in."
                    type: "string"
                  progress:
                    description: "How far it has got, as a sentence for people."
                    type: "string"
                type: "object"
              pooler:
                description: "The pooler, if there is one."
                properties:
                  image:
                    description: "The image of its pods."
                    type: "string"
                  instances:
                    description: "How many pods it should have."
                    type: "integer"
                  mode:
                    description: "Transaction or Session."
                    type: "string"
                  pods:
                    description: "Each pod, as last observed."
                    items:
                      properties:
                        clients:
                          description: "Its clients."
                          type: "integer"
                        name:
                          description: "The pod's name."
                          type: "string"
                        node:
                          description: "Its node."
                          type: "string"
                        serverLimit:
                          description: "Its share of max_connections."
                          type: "integer"
                        state:
                          description: "Serving, Paused, NoPrimary, Starting, Draining or Unreachable."
                          type: "string"
                        waiting:
                          description: "Those of them that wait for a server connection."
                          type: "integer"
                      type: "object"
                    type: "array"
                  readyInstances:
                    description: "How many take clients."
                    type: "integer"
                type: "object"
              primary:
                description: "The instance that takes writes, or that leads a standby."
                type: "string"
              readyInstances:
                description: "How many instances take writes or stream from the primary."
                type: "integer"
              roles:
                description: "The roles that can connect, and their Secrets."
                items:
                  properties:
                    name:
                      description: "The role's name."
                      type: "string"
                    secret:
                      description: "Its connection Secret."
                      type: "string"
                  type: "object"
                type: "array"
              selector:
                description: "The label selector of the cluster's pods."
                type: "string"
              slots:
                description: "The replication slots that users have made on the primary, up to 100."
                items:
                  properties:
                    active:
                      description: "Whether a reader is connected."
                      type: "boolean"
                    capPercent:
                      description: "How much of max_slot_wal_keep_size that is. At 100 the slot is lost."
                      type: "integer"
                    name:
                      description: "The slot's name."
                      type: "string"
                    retainedBytes:
                      description: "The WAL that it holds back, in bytes."
                      type: "integer"
                    type:
                      description: "logical or physical."
                      type: "string"
                  type: "object"
                type: "array"
              standby:
                description: "How far a standby is behind its source."
                properties:
                  lagBytes:
                    description: "The WAL that the source is seen to have, and this cluster has not replayed."
                    type: "integer"
                  lagSeconds:
                    description: "The time since it last had all that a running source was seen to have."
                    type: "integer"
                  streaming:
                    description: "Whether WAL arrives by streaming, rather than from the repository."
                    type: "boolean"
                type: "object"
            type: "object"
            description: "What the operator has observed."
            default:
              observedGeneration: -1
        type: "object"
        description: "PostgreSQL on huge pages that are sized for it and proven to be in use."
        x-kubernetes-validations:
        - message: "metadata.name becomes part of Service and pod names: use at most 40 lower-case letters, digits and hyphens, starting with a letter"
          rule: "self.metadata.name.size() <= 40 && self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')"
        - message: "spec.storage.size is required"
          rule: "has(self.spec)"
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: ".status.selector"
        specReplicasPath: ".spec.instances"
        statusReplicasPath: ".status.readyInstances"
      status: {}
