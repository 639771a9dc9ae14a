# Generated from the Java classes by: mvn -pl crds test -Dcrds.update
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "hugepagenodes.hugepg.io"
spec:
  group: "hugepg.io"
  names:
    kind: "HugePageNode"
    categories:
    - "hugepg"
    plural: "hugepagenodes"
    shortNames:
    - "hpn"
    singular: "hugepagenode"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - name: "Pool"
      jsonPath: ".status.pool"
      type: "string"
      priority: 0
    - name: "Kernel"
      jsonPath: ".status.kernel.release"
      type: "string"
      priority: 0
    - name: "Preemption"
      jsonPath: ".status.kernel.preemption.mode"
      type: "string"
      priority: 0
    - name: "Advertised"
      jsonPath: ".status.summary.advertised"
      type: "string"
      priority: 0
    - name: "Available"
      jsonPath: ".status.summary.available"
      type: "string"
      priority: 0
    - name: "Status"
      jsonPath: ".status.conditions[?(@.type==\"Healthy\")].reason"
      type: "string"
      priority: 0
    - name: "Action"
      jsonPath: ".status.summary.action"
      type: "string"
      priority: 0
    - name: "Certainty"
      jsonPath: ".status.kernel.preemption.certainty"
      type: "string"
      priority: 1
    - name: "Shmem THP"
      jsonPath: ".status.transparentHugePages.shmemEnabled"
      type: "string"
      priority: 1
    - name: "Probed"
      jsonPath: ".status.probe.last.time"
      type: "date"
      priority: 1
    - name: "Message"
      jsonPath: ".status.conditions[?(@.type==\"Healthy\")].message"
      type: "string"
      priority: 1
    name: "v1"
    schema:
      openAPIV3Schema:
        properties:
          spec:
            type: "object"
            description: "What is asked for."
            default: {}
          status:
            properties:
              conditions:
                description: "Inspected and Healthy."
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
                description: "Each page size that the node advertises or has reserved."
                items:
                  properties:
                    advertised:
                      description: "Pages that the kubelet offers to the scheduler."
                      type: "integer"
                    excluded:
                      description: "Whether new instances that need this size are kept off the node."
                      type: "boolean"
                    free:
                      description: "Pages neither in use nor promised to a mapping at the last probe."
                      type: "integer"
                    numa:
                      description: "The pool on each NUMA node at the last probe."
                      items:
                        properties:
                          free:
                            description: "Its untouched pages. The kernel does not count promised pages per NUMA node."
                            type: "integer"
                          node:
                            description: "The NUMA node's number."
                            type: "integer"
                          total:
                            description: "Its pages."
                            type: "integer"
                        type: "object"
                      type: "array"
                    requested:
                      description: "Pages that the node's pods request."
                      type: "integer"
                    size:
                      description: "The page size."
                      type: "string"
                    total:
                      description: "Pages in the kernel's pool at the last probe."
                      type: "integer"
                  type: "object"
                type: "array"
              kernel:
                description: "The running kernel."
                properties:
                  preemption:
                    description: "The preemption mode."
                    properties:
                      certainty:
                        description: "certain (as booted), likely, stated (by an administrator) or unknown."
                        type: "string"
                      mode:
                        description: "none, voluntary, full, lazy, rt or unknown."
                        type: "string"
                      source:
                        description: "What the mode was taken from, or why it is unknown."
                        type: "string"
                    type: "object"
                  release:
                    description: "The release, as uname -r prints it."
                    type: "string"
                  rseqSliceExtension:
                    description: "The rseq time slice extension: enabled, disabled, absent or unknown."
                    type: "string"
                type: "object"
              pagesCountTowardMemoryLimit:
                description: "Whether the node charges huge pages to a container's memory limit."
                type: "boolean"
              pool:
                description: "The node pool, from the platform's label."
                type: "string"
              probe:
                description: "The operator's record of its probes, which spares a new one when it restarts."
                properties:
                  bootId:
                    description: "The boot that this describes."
                    type: "string"
                  failure:
                    description: "The failures since then."
                    properties:
                      cause:
                        description: "Why the last one failed."
                        type: "string"
                      count:
                        description: "How many failed in a row."
                        type: "integer"
                      time:
                        description: "When the last one failed."
                        type: "string"
                    type: "object"
                  last:
                    description: "The last probe that succeeded."
                    properties:
                      advertised:
                        additionalProperties:
                          type: "integer"
                        description: "Pages of each size that were advertised."
                        type: "object"
                      inUse:
                        additionalProperties:
                          type: "integer"
                        description: "Pages of each size that pods may have been using."
                        type: "object"
                      report:
                        description: "What it printed."
                        type: "string"
                      shortBefore:
                        description: "Sizes that the probe before it had also found short."
                        items:
                          type: "string"
                        type: "array"
                      time:
                        description: "When it was started."
                        type: "string"
                    type: "object"
                  podUid:
                    description: "The UID of the last probe pod whose outcome is recorded here."
                    type: "string"
                  token:
                    description: "The value of the node's hugepg.io/inspect annotation that was last answered."
                    type: "string"
                type: "object"
              summary:
                description: "The columns of kubectl get."
                properties:
                  action:
                    description: "The fix for the first warning, in a few words."
                    type: "string"
                  advertised:
                    description: "The advertised pages of every size."
                    type: "string"
                  available:
                    description: "The pages that a new instance can get: advertised, not requested, not excluded."
                    type: "string"
                type: "object"
              transparentHugePages:
                description: "The transparent huge page (THP) settings."
                properties:
                  appliesToSharedMemory:
                    description: "Whether Postgres's shared memory gets THP when it is not on huge pages."
                    type: "boolean"
                  enabled:
                    description: "The setting for private memory, or unsupported. It does not cover the buffers."
                    type: "string"
                  shmemEnabled:
                    description: "The setting for shared memory, or unsupported."
                    type: "string"
                type: "object"
              warnings:
                description: "What an administrator should mend, the gravest first."
                items:
                  properties:
                    message:
                      description: "The fact, its cause and the fix, for people."
                      type: "string"
                    reason:
                      description: "The cause, as one word for programs."
                      type: "string"
                  type: "object"
                type: "array"
            type: "object"
            description: "What the operator has observed."
        type: "object"
        description: "The kernel and huge pages of the node of the same name. Written by the operator."
    served: true
    storage: true
    subresources:
      status: {}
