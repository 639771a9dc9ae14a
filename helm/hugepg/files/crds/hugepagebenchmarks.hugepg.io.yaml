# Generated from the Java classes by: mvn -pl crds test -Dcrds.update
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "hugepagebenchmarks.hugepg.io"
spec:
  group: "hugepg.io"
  names:
    kind: "HugePageBenchmark"
    categories:
    - "hugepg"
    plural: "hugepagebenchmarks"
    shortNames:
    - "hpb"
    singular: "hugepagebenchmark"
  scope: "Namespaced"
  versions:
  - additionalPrinterColumns:
    - name: "Ready"
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
      type: "string"
      priority: 0
    - name: "Passed"
      jsonPath: ".status.conditions[?(@.type==\"Passed\")].status"
      type: "string"
      priority: 0
    - name: "Profile"
      jsonPath: ".spec.profile"
      type: "string"
      priority: 0
    - name: "Pools"
      jsonPath: ".status.progress"
      type: "string"
      priority: 0
    - name: "Age"
      jsonPath: ".metadata.creationTimestamp"
      type: "date"
      priority: 0
    - name: "Results"
      jsonPath: ".status.summary"
      type: "string"
      priority: 0
    name: "v1"
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              allowDatabaseNodes:
                default: false
                description: "Lets a Job share a node with a database, if its pool has no other. It slows both."
                type: "boolean"
              clients:
                description: "Overrides the number of clients, up to 4096."
                maximum: 4096.0
                minimum: 1.0
                type: "integer"
              cluster:
                description: "A PostgresCluster of this namespace, whose image and parameters are used."
                maxLength: 63
                minLength: 1
                type: "string"
              data:
                description: "Generated, the default, or Backup: a copy of that cluster's latest backup."
                enum:
                - "Backup"
                - "Generated"
                type: "string"
              image:
                description: "The PostgreSQL image. The default comes from the chart."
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
              metadata:
                description: "Labels and annotations for its Jobs, pods, claims and ConfigMaps."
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
              parallelism:
                default: 1
                description: "How many pools are measured at once, up to 10."
                maximum: 10.0
                minimum: 1.0
                type: "integer"
              poolLabel:
                description: "The node label that names a pool. The default gives the pools of kubectl get hpn."
                maxLength: 317
                minLength: 1
                type: "string"
              pools:
                description: "The pools to measure, up to 50. The default is all."
                items:
                  type: "string"
                maxItems: 50
                type: "array"
              profile:
                default: "Quick"
                description: "Quick: about two minutes a pool. Standard: the published shape, scaled to the node. Published: the published settings and load, which need a very large node."
                enum:
                - "Published"
                - "Quick"
                - "Standard"
                type: "string"
              rounds:
                description: "Overrides how many times each arm runs, from 2 to 30."
                maximum: 30.0
                minimum: 2.0
                type: "integer"
              scale:
                description: "Overrides pgbench's scale, up to 100000. One is about 15 MiB."
                maximum: 100000.0
                minimum: 1.0
                type: "integer"
              scripts:
                description: "Your own pgbench scripts. They imply workload: custom."
                properties:
                  configMap:
                    description: "A ConfigMap. Its init.sql is run once, and each other *.sql is a pgbench script."
                    maxLength: 253
                    minLength: 1
                    type: "string"
                  database:
                    description: "The database that they run in. The default is app."
                    maxLength: 63
                    minLength: 1
                    type: "string"
                required:
                - "configMap"
                type: "object"
              seconds:
                description: "Overrides the length of each run, from 2 to 3600."
                maximum: 3600.0
                minimum: 2.0
                type: "integer"
              sharedBuffers:
                description: "Overrides shared_buffers, as a size such as 8GB."
                maxLength: 32
                type: "string"
              storage:
                description: "A volume for the data, deleted with the Job. The default is the node's own disk."
                properties:
                  size:
                    anyOf:
                    - type: "integer"
                    - type: "string"
                    description: "Its size, such as 200Gi."
                    x-kubernetes-int-or-string: true
                  storageClassName:
                    description: "Its StorageClass. The default is the Kubernetes cluster's own."
                    maxLength: 253
                    pattern: "^([a-z0-9][-a-z0-9.]*)?$"
                    type: "string"
                required:
                - "size"
                type: "object"
              threads:
                description: "Overrides the number of pgbench threads, up to 512."
                maximum: 512.0
                minimum: 1.0
                type: "integer"
              threshold:
                description: "What the Passed condition demands, beyond that no pool fails."
                properties:
                  minBasePageRatio:
                    description: "The least throughput on base pages, as a fraction of the best on huge pages, such as 0.8."
                    maximum: 2.0
                    minimum: 0.0
                    type: "number"
                  minKernelRatio:
                    description: "The least throughput of a newer kernel, as a fraction of an older one's on like hardware, such as 0.9. It is held on base pages and on huge pages."
                    maximum: 2.0
                    minimum: 0.0
                    type: "number"
                type: "object"
              workload:
                description: "Overrides pgbench's script: select-only, simple-update, tpcb-like, or custom for spec.scripts."
                pattern: "^(select-only|simple-update|tpcb-like|custom)$"
                type: "string"
            type: "object"
            x-kubernetes-validations:
            - message: "a benchmark runs once, so its spec cannot change: delete it, or create one with another name"
              rule: "self == oldSelf"
            description: "What is asked for."
            default: {}
          status:
            properties:
              comparisons:
                description: "The kernel's own effect, between pools with like hardware."
                items:
                  properties:
                    baseline:
                      description: "The pool with the older kernel."
                      type: "string"
                    message:
                      description: "The comparison explained."
                      type: "string"
                    onBasePages:
                      description: "Throughput over the baseline's, on base pages."
                      properties:
                        high:
                          description: "The high end of its interval."
                          type: "number"
                        low:
                          description: "The low end of its interval."
                          type: "number"
                        value:
                          description: "The estimate."
                          type: "number"
                      type: "object"
                    onHugePages:
                      description: "The same on huge pages, if both pools have them."
                      properties:
                        high:
                          description: "The high end of its interval."
                          type: "number"
                        low:
                          description: "The low end of its interval."
                          type: "number"
                        value:
                          description: "The estimate."
                          type: "number"
                      type: "object"
                    pool:
                      description: "The pool with the newer kernel."
                      type: "string"
                    preemptionRegression:
                      description: "Whether this is the preemption regression."
                      type: "boolean"
                  type: "object"
                type: "array"
              conditions:
                description: "Ready once finished; Passed if no pool failed or missed a threshold."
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
              observedGeneration:
                default: -1
                description: "The generation of the spec that this describes; -1 before the first."
                type: "integer"
              pools:
                description: "Each pool, in the order of measurement."
                items:
                  properties:
                    arms:
                      description: "The result on each page size."
                      items:
                        properties:
                          activeSamples:
                            description: "The samples of active backends, in all runs."
                            type: "integer"
                          faultsPerTransaction:
                            description: "The server's minor page faults for each transaction."
                            type: "number"
                          gain:
                            description: "Throughput as a multiple of that on base pages."
                            properties:
                              high:
                                description: "The high end of its interval."
                                type: "number"
                              low:
                                description: "The low end of its interval."
                                type: "number"
                              value:
                                description: "The estimate."
                                type: "number"
                            type: "object"
                          latencyP50Ms:
                            description: "Median latency, in milliseconds."
                            type: "number"
                          latencyP95Ms:
                            description: "95th percentile latency, in milliseconds."
                            type: "number"
                          latencyP99Ms:
                            description: "99th percentile latency, in milliseconds."
                            type: "number"
                          otherCpuShare:
                            description: "The share of the node's CPU time that was stolen or went to other work, in the most disturbed run."
                            type: "number"
                          pageSize:
                            description: "The page size, as the kernel reported it."
                            type: "string"
                          pageTableBytes:
                            description: "The server's page tables, in bytes."
                            type: "integer"
                          spinDelaySamples:
                            description: "The samples in SpinDelay, in all runs."
                            type: "integer"
                          spinDelayShare:
                            description: "The share of active backends' samples that were in SpinDelay."
                            type: "number"
                          systemCpuSeconds:
                            description: "The server's system CPU time in a run."
                            type: "number"
                          tps:
                            description: "Transactions a second."
                            type: "integer"
                          tpsHigh:
                            description: "The high end of its interval."
                            type: "integer"
                          tpsLow:
                            description: "The low end of its interval."
                            type: "integer"
                          userCpuSeconds:
                            description: "The server's user CPU time in a run."
                            type: "number"
                        type: "object"
                      type: "array"
                    machine:
                      description: "Where it ran."
                      properties:
                        cores:
                          description: "The cores that the Job could use."
                          type: "integer"
                        cpuModel:
                          description: "The CPU model."
                          type: "string"
                        kernel:
                          description: "The kernel release."
                          type: "string"
                        node:
                          description: "The node's name."
                          type: "string"
                        postgres:
                          description: "The PostgreSQL version."
                          type: "string"
                        preemption:
                          description: "The preemption mode; empty if unknown."
                          type: "string"
                        sharedMemoryThp:
                          description: "Transparent huge pages, as they apply to shared memory."
                          type: "string"
                      type: "object"
                    message:
                      description: "The verdict explained, or the progress so far."
                      type: "string"
                    name:
                      description: "Its name; POOL@KERNEL where a pool has several kernels."
                      type: "string"
                    percentDone:
                      description: "While it runs, the percentage of its runs that are done."
                      type: "integer"
                    phase:
                      description: "Waiting, Running or Finished."
                      type: "string"
                    verdict:
                      description: "NoPenalty, SmallPagePenalty, SpinlockCollapse, Inconclusive, NoHugePages, Skipped or Failed."
                      type: "string"
                  type: "object"
                type: "array"
              progress:
                description: "Pools finished, out of all."
                type: "string"
              report:
                description: "Once finished, the ConfigMap that holds report.html."
                type: "string"
              summary:
                description: "Each pool's verdict or progress, in a line."
                type: "string"
            type: "object"
            description: "What the operator has observed."
            default:
              observedGeneration: -1
        type: "object"
        x-kubernetes-validations:
        - message: "metadata.name becomes part of Job names: use at most 40 characters"
          rule: "self.metadata.name.size() <= 40"
        description: "Measures PostgreSQL on base pages against huge pages, once on each node pool."
    served: true
    storage: true
    subresources:
      status: {}
