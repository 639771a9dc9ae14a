apiVersion: v2
name: hugepg
description: A Kubernetes operator that runs PostgreSQL on huge pages, and proves it.
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.29.0-0"
keywords: [postgresql, hugepages, operator]
