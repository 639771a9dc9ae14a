apiVersion: v1
kind: Config
current-context: scale
contexts: [{name: scale, context: {cluster: scale, user: admin}}]
clusters: [{name: scale, cluster: {server: "https://%s:%d", certificate-authority: "%s"}}]
users: [{name: admin, user: {token: "%s"}}]
