storage: {size: 10Gi}
resources: {limits: {cpu: 2, memory: 4Gi}}
hugePages: {policy: Preferred, size: 1Gi, addToMemoryLimit: false}
kernel: {minVersion: "6.1", maxVersion: "6.18", excludePreemption: [lazy, rt]}
