#!/usr/bin/env bash
# The first process of an instance's pod. Patroni runs as its child: as process 1, it would miss a request to stop that
# came while it was starting, and the pod would hold its pages to the end of its grace period.
stopping=false
trap 'stopping=true' TERM INT
set -u

host=$POD_IP
[[ $host != *:* ]] || host="[$host]"
export PATRONI_POSTGRESQL_CONNECT_ADDRESS=$host:5432 PATRONI_RESTAPI_CONNECT_ADDRESS=$host:8008
# Patroni takes its own variables out of the environment that its callbacks see.
export HUGEPG_POD=$PATRONI_NAME

# Some volume drivers make the directory group-writable at every mount, and Postgres refuses that.
[ ! -d "$PGDATA" ] || chmod 0700 "$PGDATA"

# What an abandoned restore left behind.
rm -rf "$PGDATA.restoring"

# The kubelet swaps this link when the Secret changes.
certificates() { readlink /etc/hugepg/tls/..data; }
loaded=$(certificates)

# Nothing waits for this, so its failure cannot touch Postgres.
if command -v prometheus-postgres-exporter >/dev/null; then
  while :; do
    python3 -I -S /etc/hugepg/patroni/metrics.py 2>/tmp/metrics.log
    sleep 5
  done &
fi

env --default-signal=INT,QUIT patroni /etc/hugepg/patroni/patroni.yaml &
patroni=$!
bash /etc/hugepg/patroni/guard.sh "$patroni" &

while kill -0 "$patroni" 2>/dev/null; do
  if $stopping; then
    kill -TERM "$patroni" 2>/dev/null
  elif current=$(certificates) && [ "$current" != "$loaded" ]; then
    # Patroni reloads its own certificates, and those of Postgres.
    kill -HUP "$patroni"
    loaded=$current
  fi
  # The operator reads this over SQL: the free blocks of the volume, and their size.
  stat --file-system --format='%a %S' "${PGDATA%/*}" >/tmp/volume-free.next && mv /tmp/volume-free{.next,}
  sleep 3 &
  wait -n "$patroni" $! 2>/dev/null
  status=$?
done
exit "${status:-1}"
