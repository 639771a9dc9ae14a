storage: {size: 10Gi}
tls: {secretName: issued}
networkPolicy: {}
roles: [{name: reader, login: true, memberOf: [pg_read_all_data]}]
databases: [{name: orders, owner: reader, extensions: [citext]}]
backup:
  repository: {s3: {bucket: backups, region: eu-west-1, identity: WebIdentity}}
  retention: {days: 30}
