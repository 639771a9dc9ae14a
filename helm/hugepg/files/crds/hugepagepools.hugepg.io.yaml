# Generated from the Java classes by: mvn -pl crds test -Dcrds.update
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "hugepagepools.hugepg.io"
spec:
  group: "hugepg.io"
  names:
    kind: "HugePagePool"
    categories:
    - "hugepg"
    plural: "hugepagepools"
    shortNames:
    - "hpp"
    singular: "hugepagepool"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - name: "Ready"
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
      type: "string"
      priority: 0
    - name: "Page size"
      jsonPath: ".spec.pageSize"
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
      priority: 0
    name: "v1"
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              maxMemoryPercent:
                default: 50
                description: "The most of a node's memory that its huge pages of all sizes may take."
                maximum: 90.0
                minimum: 1.0
                type: "integer"
              nodeSelector:
                additionalProperties:
                  type: "string"
                description: "The labels that a node must have."
                type: "object"
              pageSize:
                default: "2Mi"
                description: "The page size, such as 2Mi or 1Gi."
                maxLength: 16
                type: "string"
              pages:
                description: "The pages on each node. Leave it out to follow the databases."
                maximum: 1.0E8
                minimum: 0.0
                type: "integer"
              releaseAfter:
                default: "30m"
                description: "How long pages may be idle when following the databases, such as 30m or 2h."
                maxLength: 32
                type: "string"
            required:
            - "nodeSelector"
            type: "object"
            x-kubernetes-validations:
            - message: "an empty spec.nodeSelector would select every node: give a label of the nodes for databases"
              rule: "size(self.nodeSelector) > 0"
            description: "What is asked for."
          status:
            properties:
              conditions:
                description: "Ready, Reconciling and Stalled."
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
              nodes:
                description: "Each selected node."
                items:
                  properties:
                    added:
                      description: "The part of the pool that hugepg added, and may take back."
                      type: "integer"
                    message:
                      description: "What is under way on the node, or what holds it up."
                      type: "string"
                    name:
                      description: "The node's name."
                      type: "string"
                    pages:
                      description: "The pool as its kubelet knows it."
                      type: "integer"
                    wanted:
                      description: "What the spec or the databases ask for."
                      type: "integer"
                  type: "object"
                type: "array"
              observedGeneration:
                default: -1
                description: "The generation of the spec that this describes; -1 before the first."
                type: "integer"
            type: "object"
            description: "What the operator has observed."
            default:
              observedGeneration: -1
        type: "object"
        description: "Reserves huge pages on the selected nodes. It does nothing unless the chart has poolAgent.enabled."
    served: true
    storage: true
    subresources:
      status: {}
