# Generated from the Java classes by: mvn -pl crds test -Dcrds.update
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "postgresbackups.hugepg.io"
spec:
  group: "hugepg.io"
  names:
    kind: "PostgresBackup"
    categories:
    - "hugepg"
    plural: "postgresbackups"
    shortNames:
    - "hpgb"
    singular: "postgresbackup"
  scope: "Namespaced"
  versions:
  - additionalPrinterColumns:
    - name: "Cluster"
      jsonPath: ".spec.cluster"
      type: "string"
      priority: 0
    - name: "Type"
      jsonPath: ".spec.type"
      type: "string"
      priority: 0
    - name: "Phase"
      jsonPath: ".status.phase"
      type: "string"
      priority: 0
    - name: "Backup"
      jsonPath: ".status.backup"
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
              cluster:
                description: "A PostgresCluster in this namespace that has spec.backup."
                maxLength: 40
                minLength: 1
                pattern: "^[a-z][-a-z0-9]*$"
                type: "string"
              type:
                default: "Full"
                description: "Full, or Incremental for what has changed since the last backup."
                enum:
                - "Full"
                - "Incremental"
                type: "string"
            required:
            - "cluster"
            type: "object"
            x-kubernetes-validations:
            - message: "a backup cannot be changed; create another"
              rule: "self == oldSelf"
            description: "What is asked for."
          status:
            properties:
              backup:
                description: "Its label, for spec.restore.backup."
                type: "string"
              conditions:
                description: "Ready once it has completed, Reconciling until then, and Stalled if it failed."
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
              finishedAt:
                description: "When it completed or failed."
                type: "string"
              observedGeneration:
                default: -1
                description: "The generation of the spec that this describes; -1 before the first."
                type: "integer"
              phase:
                description: "Pending, Running, Completed, Failed, or Expired once retention has removed it."
                type: "string"
              stanza:
                description: "The stanza that holds it, for spec.restore.stanza."
                type: "string"
              storedBytes:
                description: "The bytes that it added to the repository."
                type: "integer"
            type: "object"
            description: "What the operator has observed."
            default:
              observedGeneration: -1
        type: "object"
        x-kubernetes-validations:
        - message: "spec.cluster is required"
          rule: "has(self.spec)"
        description: "One backup of a PostgresCluster. Deleting it leaves the backup in the repository."
    served: true
    storage: true
    subresources:
      status: {}
