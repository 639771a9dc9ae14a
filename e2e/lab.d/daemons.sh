# shellcheck shell=bash
# Starts and stops the lab's processes. A pid file also holds the boot and the start time, so a reused pid is never hit.

boot_id() { cat /proc/sys/kernel/random/boot_id; }

# identity PID: fails for a process that is gone or a zombie.
identity() {
  local stat fields
  stat=$(cat "/proc/$1/stat" 2>/dev/null) || return
  read -ra fields <<<"${stat##*) }"
  [[ ${fields[0]} != Z ]] && echo "$1 ${fields[19]} $(boot_id)"
}

# daemon_pid NAME: fails unless the very process that we started is still there.
daemon_pid() {
  local record
  record=$(cat "$STATE/pid/$1" 2>/dev/null) || return
  [[ $record =~ ^[0-9]+\  && $(identity "${record%% *}") == "$record" ]] && echo "${record%% *}"
}

running() { daemon_pid "$1" >/dev/null; }
stopped() { ! running "$1"; }

# start_daemon NAME COMMAND...: in a session of its own, with none of the caller's descriptors or environment.
start_daemon() {
  stopped "$1" || return 0
  mkdir -p "$STATE"/{pid,log}
  (
    pid=$BASHPID
    identity "$pid" >"$STATE/pid/$1"
    for fd in "/proc/$pid/fd/"*; do
      fd=${fd##*/}
      ((fd <= 2)) || exec {fd}>&-
    done
    cd "$STATE" || exit
    exec env -i PATH="$TOOLS:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin" HOME="$STATE" \
      HUGEPG_LAB="$LAB" HUGEPG_LAB_PORT="$PORT" HUGEPG_LAB_KUBERNETES="$KUBERNETES" setsid "${@:2}"
  ) </dev/null &>>"$STATE/log/$1.log" &
  disown
  await 10 "$1 to start" running "$1"
}

stop_daemon() {
  local pid
  if pid=$(daemon_pid "$1"); then
    kill -KILL -- "-$pid" 2>/dev/null || kill -KILL "$pid" 2>/dev/null || true
    await 60 "$1 to end" stopped "$1"
  fi
  rm -f "$STATE/pid/$1"
}

# forever COMMAND...: what a service manager would do.
forever() { while :; do "$@" || true; sleep 1; done; }
