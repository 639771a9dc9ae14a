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
                  processes:
                    description: "How many processes archive WAL, take a backup or restore one, inside the instance's CPU and memory limits. The default is 2, or a quarter of the instance's CPUs, up to 8."
                    maximum: 32.0
                    minimum: 1.0
                    type: "integer"
                  repository:
                    description: "Where backups and WAL go."
                    properties:
                      encryptionSecret:
                        description: "A Secret whose key passphrase encrypts all that is stored. Nothing can be restored without it, and it cannot be changed for the same path."
                        maxLength: 253
                        minLength: 1
                        type: "string"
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
                            description: "The store's host and port, which must serve HTTPS. The default is Amazon S3 in the region."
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
                    - message: "give either s3 or volume"
                      rule: "has(self.s3) != has(self.volume)"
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
                    extensions:
                      description: "Extensions to create in it, with those that they need. The image must have them."
                      items:
                        type: "string"
                      maxItems: 50
                      type: "array"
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
              postgres:
                description: "PostgreSQL's own configuration."
                properties:
                  hba:
                    description: "Up to 100 pg_hba.conf lines. They follow the operator's own rules and precede the default, which admits any role but postgres by password over TLS."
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
                      encryptionSecret:
                        description: "A Secret whose key passphrase encrypts all that is stored. Nothing can be restored without it, and it cannot be changed for the same path."
                        maxLength: 253
                        minLength: 1
                        type: "string"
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
                            description: "The store's host and port, which must serve HTTPS. The default is Amazon S3 in the region."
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
                    - message: "give either s3 or volume"
                      rule: "has(self.s3) != has(self.volume)"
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
              storage:
                description: "Each instance's volume."
                properties:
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
                  secretName:
                    description: "A Secret with tls.crt, tls.key and, unless the authority is a public one, ca.crt. It is followed when it changes."
                    maxLength: 253
                    minLength: 1
                    type: "string"
                required:
                - "secretName"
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
                  lastBackup:
                    description: "The label of the newest backup."
                    type: "string"
                  lastBackupTime:
                    description: "When that ended."
                    type: "string"
                  path:
                    description: "The folder in the repository, for spec.restore.repository.path."
                    type: "string"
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
                description: "Ready, Reconciling, Stalled, Schedulable, HugePagesActive, PreemptionExposed, Redundant, SlotsHealthy and BackupHealthy."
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
                    ready:
                      description: "Whether it takes writes or streams from the primary."
                      type: "boolean"
                    role:
                      description: "primary or replica, while Postgres answers."
                      type: "string"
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
                    description: "What it is, such as Restore, Switchover or Rebuild."
                    type: "string"
                  phase:
                    description: "The phase that it is in."
                    type: "string"
                  progress:
                    description: "How far it has got, as a sentence for people."
                    type: "string"
                type: "object"
              primary:
                description: "The instance that takes writes."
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
