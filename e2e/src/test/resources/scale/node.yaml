metadata:
  name: %1$s
  labels:
    beta.kubernetes.io/arch: amd64
    beta.kubernetes.io/instance-type: r7i.4xlarge
    beta.kubernetes.io/os: linux
    failure-domain.beta.kubernetes.io/region: eu-west-1
    failure-domain.beta.kubernetes.io/zone: eu-west-1q
    karpenter.k8s.aws/instance-category: r
    karpenter.k8s.aws/instance-cpu: "16"
    karpenter.k8s.aws/instance-family: r7i
    karpenter.k8s.aws/instance-generation: "7"
    karpenter.k8s.aws/instance-hypervisor: nitro
    karpenter.k8s.aws/instance-memory: "131072"
    karpenter.k8s.aws/instance-size: 4xlarge
    karpenter.sh/capacity-type: on-demand
    karpenter.sh/initialized: "true"
    karpenter.sh/nodepool: %2$s
    karpenter.sh/registered: "true"
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: %1$s
    kubernetes.io/os: linux
    node.kubernetes.io/instance-type: r7i.4xlarge
    topology.ebs.csi.aws.com/zone: eu-west-1q
    topology.kubernetes.io/region: eu-west-1
    topology.kubernetes.io/zone: eu-west-1q
  annotations:
    csi.volume.kubernetes.io/nodeid: '{"ebs.csi.aws.com":"i-0a1b2c3d4e5fqqnod"}'
    karpenter.sh/nodepool-hash: "6821555240594823858"
    node.alpha.kubernetes.io/ttl: "0"
    volumes.kubernetes.io/controller-managed-attach-detach: "true"
spec:
  providerID: aws:///eu-west-1q/i-0a1b2c3d4e5fqqnod
status:
  addresses:
    - {type: InternalIP, address: 10.0.0.1}
    - {type: InternalDNS, address: %1$s}
    - {type: Hostname, address: %1$s}
  capacity: {cpu: "16", ephemeral-storage: 104779756Ki, hugepages-1Gi: "0", hugepages-2Mi: %3$dMi, memory: 129763428Ki, pods: "234"}
  allocatable: {cpu: 15890m, ephemeral-storage: "95491281146", hugepages-1Gi: "0", hugepages-2Mi: %3$dMi, memory: 93209700Ki, pods: "234"}
  daemonEndpoints: {kubeletEndpoint: {Port: 10250}}
  nodeInfo:
    architecture: amd64
    bootID: 0b1f3c52-7d0e-4c1a-9a55-3f1c2d7qqnod
    containerRuntimeVersion: containerd://2.1.4
    kernelVersion: 6.12.46-66.121.amzn2023.x86_64
    kubeProxyVersion: ""
    kubeletVersion: v1.34.1
    machineID: ec2a5c0f1e7b4d3c9a8b7c6d5e4qqnod
    operatingSystem: linux
    osImage: Amazon Linux 2023.9.20251014
    systemUUID: ec2a5c0f-1e7b-4d3c-9a8b-7c6d5e4qqnod
  images: %4$s
