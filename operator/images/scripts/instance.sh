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

# What an abandoned restore, copy or initSql left behind. pg_basebackup writes pg_control last.
rm -rf "$PGDATA".{restoring,copying} /tmp/initsql /tmp/import/leaving
if [ -e "$PGDATA/backup_label" ] && [ ! -e "$PGDATA/global/pg_control" ]; then rm -rf "$PGDATA"; fi

# A major upgrade has either been called off, or has replaced the data.
if [ -d "$PGDATA.upgrading" ] && [[ $(postgres --version) == *" $(<"$PGDATA/PG_VERSION")."* ]]; then
  rm -f "$PGDATA.upgrading/hugepg-report"
  [ -e "$PGDATA/global/pg_control" ] || mv "$PGDATA"/global/pg_control{.old,} || exit
  # One of pg_upgrade's own servers may have been cut short. It had no clients.
  rm -rf "$PGDATA/postmaster.pid" "$PGDATA.upgrading"
fi
[ ! -d "$PGDATA.replaced" ] || rm -rf "$PGDATA.replaced" &

scripts=/etc/hugepg/patroni
bash $scripts/wal-move.sh "$PGDATA" || exit
install -D $scripts/rewind.sh /tmp/bin/pg_rewind
install -D $scripts/initdb.sh /tmp/bin/initdb
install -D $scripts/postgres.sh /tmp/bin/postgres

# When memory runs out, the kernel is to take a backend rather than Patroni or the postmaster. Not every node lets
# a process lower its own score.
export PG_OOM_ADJUST_FILE=/proc/self/oom_score_adj PG_OOM_ADJUST_VALUE=1000
(($(<$PG_OOM_ADJUST_FILE) <= 0)) || echo 0 2>/dev/null >$PG_OOM_ADJUST_FILE

# The keeper reports when the kernel last did so, also from the next container.
mkdir -p /tmp/keeper
rm -f /tmp/keeper/{touched,copying,standby}
kills=0
note_kills() {
  local file key count
  for file in /sys/fs/cgroup/memory{.events,/memory.oom_control}; do
    [[ -r $file ]] || continue
    while read -r key count; do
      if [[ $key == oom_kill && $count != "$kills" ]]; then
        kills=$count
        date +%s >/tmp/keeper/out-of-memory
      fi
    done <"$file"
  done
}

# If the last container died as the primary, a replica need not wait for its lock or its recovery.
step_down() { python3 -B -S $scripts/leadership.py step-down; }
[ ! -e "$PGDATA/postmaster.pid" ] || [ -e "$PGDATA/standby.signal" ] || step_down

# The kubelet swaps this link when the Secret changes.
certificates=/etc/hugepg/tls/..data
loaded=$(readlink -f $certificates)

# Nothing waits for this, so its failure cannot touch Postgres.
if command -v prometheus-postgres-exporter >/dev/null; then
  while :; do
    python3 -I -S $scripts/metrics.py 2>/tmp/metrics.log
    sleep 5
  done &
fi

while :; do
  python3 -B -S $scripts/keeper.py
  sleep 1
done &

# Postgres inherits this. The user's own tunables come last, and so win. The keeper reports what is in force.
tunables=${GLIBC_TUNABLES-}
# The memory limit allows for pages of 2Mi. A kernel with 64 kB base pages would round up to 512Mi.
if grep -q '^hugepg\.query_memory ' /etc/hugepg/settings/postgresql.conf &&
  grep -qsx 2097152 /sys/kernel/mm/transparent_hugepage/hpage_pmd_size; then
  tunables=glibc.malloc.hugetlb=1${tunables:+:$tunables}
fi
echo "$tunables" >/tmp/keeper/tunables
getconf GNU_LIBC_VERSION &>/tmp/keeper/glibc

GLIBC_TUNABLES=$tunables PATH=/tmp/bin:$PATH env --default-signal=INT,QUIT patroni $scripts/patroni.yaml &
patroni=$!
bash $scripts/guard.sh "$patroni" &
preparing=''

while kill -0 "$patroni" 2>/dev/null; do
  if $stopping && [ -z "$preparing" ]; then
    {
      [ ! -e $scripts/importer.py ] || timeout 60 python3 -B -S $scripts/importer.py leave
      python3 -B -S $scripts/checkpoint.py
      kill -TERM "$patroni"
    } &
    preparing=$!
  elif $stopping; then
    kill -0 "$preparing" 2>/dev/null || kill -TERM "$patroni" 2>/dev/null
  elif [[ ! $certificates -ef $loaded ]] && current=$(readlink -e $certificates); then
    # Patroni reloads its own certificates, and those of Postgres.
    kill -HUP "$patroni"
    loaded=$current
  fi
  sleep 3 &
  wait -n "$patroni" $! 2>/dev/null
  status=$?
  note_kills
done

if [ -e "$PGDATA/postmaster.pid" ] && [ ! -e "$PGDATA/standby.signal" ] && [ $$ = 1 ]; then
  # Patroni has died under a primary. This ends every other process of the container, so no commit follows.
  kill -KILL -1
  step_down
fi
if $stopping && [ $$ = 1 ]; then
  # A sidecar may hold the pod for its whole grace period, and the kubelet reports nothing meanwhile.
  kill -KILL -1
  if [ -e /tmp/backup/alive ] && LC_ALL=C pg_controldata | grep -q 'cluster state: *shut down$'; then
    timeout 25 python3 -B -S $scripts/life_signs.py
  fi
  python3 -B -S $scripts/kubeapi.py hugepg.io/report '{"ended": true}' 2>/dev/null
fi
exit "${status:-1}"
