storage: {size: 1Gi}
