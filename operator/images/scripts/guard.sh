#!/usr/bin/env bash
# Ends the container when it hangs. This runs in the pod because failover must work while the operator is down, and in
# place of a liveness probe, which cannot tell a hang from a long checkpoint or a stalled disk.
set -u
patroni=$1

# The leader lock lasts 20 s. A primary whose Patroni no longer renews it must be gone before a replica takes it.
FENCE_SECONDS=14
HUNG_SECONDS=60

end() {
  echo "hugepg: ending the container, as $*" >&2
  kill -KILL "$patroni"
  exit
}

# Sets postmaster and state to what the postmaster last noted.
read_postmaster() {
  local lines=()
  mapfile -t lines 2>/dev/null <"$PGDATA/postmaster.pid"
  postmaster=${lines[0]:-0} state=${lines[7]:-}
}

# Sets switches to a text that changes whenever the process's main thread runs.
read_switches() {
  local status=''
  read -rd '' status 2>/dev/null <"/proc/$1/status"
  switches=${status#*voluntary_ctxt_switches}
}

any_process() { grep -qsE "^[0-9]+ \($1\) $2 " /proc/[0-9]*/stat; }

# A restart would meet the same disk.
disk_stalls() { any_process '.*' D; }

# PostgreSQL 17 never stops its checkpointer if a shutdown comes just after a crash. One that is at work changes its stat.
lone_checkpointer() {
  local children
  children=$(grep -hsE "^[0-9]+ \(postgres\) . $postmaster " /proc/[0-9]*/stat)
  [[ $children != *$'\n'* ]] && grep -qsa checkpointer "/proc/${children%% *}/cmdline" &&
    read_switches "${children%% *}" && echo "$children $switches"
}

# The operator writes this file while no other instance could take the lock.
has_rival() { [[ ! -e /etc/hugepg/patroni/alone ]]; }

# Patroni keeps one session open, so it never notices that the postmaster has stopped taking new ones. A connection
# wakes a sound postmaster, even if its session then waits for a lock.
watch_postmaster() {
  local before now earlier='' still=0
  while sleep 10; do
    read_postmaster
    read_switches "$postmaster"
    before=$switches
    if [[ $state == ready* && $switches ]] && ! pg_isready --quiet --timeout=2; then
      read_switches "$postmaster"
      if [[ $switches == "$before" ]] && ! disk_stalls; then ((still += 12)); else still=0; fi
      ((still < HUNG_SECONDS)) || end "Postgres has not answered a new connection for $still s"
    elif [[ $state == st* ]] && any_process postgres T; then
      # A start or a shutdown may take as long as it needs, but it cannot end while a process is frozen.
      (((still += 10) < 2 * HUNG_SECONDS)) || end "a process of Postgres has been frozen for $still s"
    elif [[ $state == stopping* ]] && ! disk_stalls && now=$(lone_checkpointer); then
      if [[ $now == "$earlier" ]]; then ((still += 10)); else earlier=$now still=0; fi
      ((still < HUNG_SECONDS)) || end "its shutdown has stood still for $still s"
    else
      still=0
    fi
  done
}

# The main thread runs Patroni's loop, and is scheduled at least every two seconds, however slow the machine is.
watch_patroni() {
  local before='' still=0 never
  exec {never}<> <(:)
  while read -rt 1 -u "$never"; (($? > 128)); do
    read_switches "$patroni"
    if [[ $switches != "$before" ]]; then
      before=$switches still=0
    elif ((++still >= FENCE_SECONDS)); then
      read_postmaster
      if [[ $state == ready* && ! -e $PGDATA/standby.signal ]] && has_rival; then
        end "Patroni has stood still for $still s"
      elif disk_stalls; then
        still=$FENCE_SECONDS
      elif ((still >= HUNG_SECONDS)) && { [[ $state != stopping* ]] || any_process patroni T; }; then
        end "Patroni has stood still for $still s"
      fi
    fi
  done
}

watch_postmaster &
watch_patroni
