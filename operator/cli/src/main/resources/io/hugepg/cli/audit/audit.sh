#!/bin/sh
# Prints raw facts about the postmasters in this container, one "KEY VALUE" a line. It writes nothing, and of config
# files and command lines it prints only the settings that size shared memory: the others can hold secrets.
exec 2>/dev/null
names='huge_pages|huge_page_size|shared_memory_type|shared_preload_libraries|max_[a-z_]+|[a-z_]+_buffers'
names="$names|autovacuum_max_workers|autovacuum_worker_slots|io_max_[a-z_]+|min_dynamic_shared_memory"
names="$names|track_activity_query_size|pg_stat_statements.max"

fact() {
  key=$1
  shift
  text=$(cat "$@") && echo "$key $(echo "$text" | tr '\n' ' ')"
}

# The same lines as the operator's probe.sh.
node() {
  echo begin
  fact version /proc/version
  grep -oE '("[^"]*"|[^ "])+' /proc/cmdline | grep -E '^(--$|"?preempt=)' | sed 's/^/cmdline /'
  gzip -dc /proc/config.gz | grep -E '^CONFIG_(PREEMPT(_NONE|_VOLUNTARY|_LAZY|_RT|_DYNAMIC)?|ARCH_HAS_PREEMPT_LAZY)=y' |
    sed 's/^/config /'
  mm=/sys/kernel/mm
  thp=$mm/transparent_hugepage
  fact thp $thp/enabled
  fact thp-shmem $thp/shmem_enabled
  pmd=$(cat $thp/hpage_pmd_size) && fact thp-shmem-pmd "$thp/hugepages-$((pmd / 1024))kB/shmem_enabled"
  grep -E ' - cgroup2? ' /proc/self/mountinfo | sed 's/.* /cgroup /'
  [ -d $mm ] && echo sysfs
  for p in "$mm"/hugepages/*; do
    fact "pool ${p##*-}" "$p/nr_hugepages" "$p/free_hugepages" "$p/resv_hugepages" "$p/surplus_hugepages"
  done
  sed -n 's/^Hugepagesize:/default-size /p' /proc/meminfo
  echo "machine $(uname -m)"
  echo end
}

# A container's root may not read another user's memory map, but that user may.
owner() {
  if [ -z "$user" ]; then "$@"
  elif command -v gosu >/dev/null; then gosu "$user:$group" "$@"
  elif command -v su-exec >/dev/null; then su-exec "$user:$group" "$@"
  elif setpriv --reuid="$user" --regid="$group" --clear-groups true; then
    setpriv --reuid="$user" --regid="$group" --clear-groups "$@"
  else "$@"
  fi
}

# settings FILE DEPTH: follows includes, in Postgres's order.
settings() {
  [ "$2" -le 5 ] || return
  owner grep -iE "^[[:space:]]*($names|include|include_if_exists|include_dir)[[:space:]=]" "$1" |
    while read -r line; do
      case $line in
        [Ii][Nn][Cc]*)
          path=${line#*\'}
          path=${path%%\'*}
          case $path in /*) ;; *) path=${1%/*}/$path ;; esac
          for file in "$path" "$path"/*.conf; do [ -f "$file" ] && (settings "$file" $(($2 + 1))); done ;;
        *) echo "setting ${line%%#*}" ;;
      esac
    done
}

server() {
  echo server
  user=
  if [ "$(id -u)" = 0 ]; then
    user=$(sed -n 's/^Uid:[^0-9]*\([0-9]*\).*/\1/p' "$1/status")
    group=$(sed -n 's/^Gid:[^0-9]*\([0-9]*\).*/\1/p' "$1/status")
  fi
  data=$(owner readlink "$1/cwd") && echo visible && echo "major $(owner cat "$data/PG_VERSION")"
  owner grep -E '^([0-9a-f]+-[0-9a-f]+ |KernelPageSize:)' "$1/smaps" | while read -r range mode _ _ _ path _; do
    case "$range $mode $path" in
      *s\ /anon_hugepage | *s\ /dev/zero | *s\ /SYSV*) map="$range $path" ;;
      KernelPageSize:*) [ -z "$map" ] || echo "mapping $map ${mode}kB" ;;
      *) map= ;;
    esac
  done
  words=$(tr '\0\n' '  ' <"$1/cmdline")
  given=$(echo "$words" | sed -n 's/.*config[-_]file=\([^ ]*\).*/\1/p')
  folder=$(echo "$words" | sed -n 's/.* -D *\(\/[^ ]*\).*/\1/p')
  for config in "$given" "$folder/postgresql.conf" "$data/postgresql.conf"; do
    owner grep -q '' "$config" || continue
    echo configured
    settings "$config" 0
    break
  done
  settings "$data/postgresql.auto.conf" 0
  echo "$words" | grep -oiE " ((-c *|--)($(echo "$names" | sed 's/_/[-_]/g; s/z\[-_]/z_-/g'))=[^ ]*|-[BN] *[0-9][0-9kMGTB]*)" |
    sed 's/^/argument/'
}

# If the exec is cut off, its orphans pass to process 1. A postmaster there takes one that ends badly for a crashed
# backend, and restarts. So there can be only this orphan, and it ends well.
trap '' PIPE
(
  ours=$(cat /proc/self/cgroup)
  found=
  for process in /proc/[0-9]*; do
    read -r _ name _ parent _ <"$process/stat" || continue
    case $name in '(postgres)' | '(postmaster)') ;; *) continue ;; esac
    [ "($(cat "/proc/$parent/comm"))" != "$name" ] || continue
    # A pod can see the processes of its other containers, or of the whole node.
    [ "$(cat "$process/cgroup")" = "$ours" ] || continue
    [ -n "$found" ] || node
    found=yes
    server "$process"
  done
  exit 0
)
echo finished
