storage: {size: 10Gi}
resources: {limits: {memory: 2Gi}}
hugePages: {policy: Disabled, size: Auto, addToMemoryLimit: true}
