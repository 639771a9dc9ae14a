#!/usr/bin/env bash
# Ends the container when it hangs in a way that its liveness probe would see too late, or never. This runs in the pod
# because failover must work while the operator is down.
set -u
patroni=$1

# The leader lock lasts 20 s. A primary whose Patroni no longer renews it must be gone before a replica takes it.
FENCE_SECONDS=14
# For all else. Nothing else would end a hang while the pod terminates, as the kubelet then stops probing.
HUNG_SECONDS=60

end() {
  echo "hugepg: ending the container, as $*" >&2
  kill -KILL "$patroni"
  exit
}

# Whether the postmaster last noted that it takes connections.
serving() {
  local lines
  mapfile -t lines 2>/dev/null <"$PGDATA/postmaster.pid" && [[ ${lines[7]:-} == ready* || ${lines[7]:-} == standby* ]]
}

# Patroni keeps one session open, so it never notices that the postmaster has stopped taking new ones.
watch_postmaster() {
  while sleep 10; do
    serving || continue
    timeout "$HUNG_SECONDS" pg_isready --quiet --timeout=0
    (($? != 124)) || end "Postgres has not answered a new connection for $HUNG_SECONDS s"
  done
}

# The main thread runs Patroni's loop, and is scheduled at least every two seconds, however slow the machine is.
watch_patroni() {
  local status switches='' still=0 never
  exec {never}<> <(:)
  while read -rt 1 -u "$never"; (($? > 128)); do
    read -rd '' status <"/proc/$patroni/status"
    if [[ ${status#*voluntary_ctxt_switches} != "$switches" ]]; then
      switches=${status#*voluntary_ctxt_switches} still=0
    elif ((++still >= FENCE_SECONDS)) && serving; then
      if [[ ! -e $PGDATA/standby.signal ]] || ((still >= HUNG_SECONDS)); then end "Patroni has stood still for $still s"; fi
    fi
  done
}

watch_postmaster &
watch_patroni
