#!/bin/bash
# Runs pgbench against a new server for each arm of each round, on throw-away data under the current directory.
# In: ARMS ("PAGE_KB:REQUEST_MB ...", where page 0 is the base arm), SETTINGS (postgresql.conf), WORKLOAD, WRITES, SCALE,
# FILLFACTOR, WAL_SEGMENT_MB, CLIENTS, THREADS, RUN_SECONDS, ROUNDS, LATENCY_SHARE, BALLAST_MB, CACHE_MB, and SCRATCH (a
# tmpfs). For the user's own work: DATABASE, RESTORED (the data is in pgdata), and SCRIPTS, the number of files N.sql in
# /own, which may also hold init.sql and cluster.conf.
# Out: lines that start with fact, unfit, unstarted, script, map, run, done, failed, error or end.

export LC_ALL=C PGHOST=$SCRATCH PGUSER=postgres PGDATABASE=postgres

# Prints the end of a log as one line, preferring its errors.
last_words() {
  if [[ $RESTORED == true ]]; then
    # Any other message may quote the data.
    { grep -ahE '^.{5} (FATAL|PANIC): ' "$SCRATCH/server.log"; cat "$SCRATCH/commands.log"; } | tail -n 3 | cut -c 1-250 | tr '\n' ' '
    return
  fi
  { grep -ahE 'FATAL|PANIC|ERROR|error:|terminated by' "$@" || cat "$@"; } | tail -n 3 | cut -c 1-250 | tr '\n' ' '
}

fail() {
  echo "error $1: $(last_words "$SCRATCH"/*.log)"
  exit 1
}

# Takes an error's SQLSTATE and message, and the script. Whether it is about a name or the syntax, was not raised inside a
# function, and quotes nothing but the script's own words.
quotes_only_script() {
  local word
  [[ $1 =~ ^42(601|P01|70[234]|883)$ ]] && ! grep -qaE "^$1 (CONTEXT|QUERY): " "$SCRATCH/server.log" || return
  while IFS= read -r word; do
    grep -qiF -- "$word" "$3" || return
  done < <(grep -o '"[^"]*"' <<<"$2" | tr -d '"' | tr . '\n')
}

# Takes the script's number, which is 0 for init.sql, and its file.
script_failed() {
  local said place='somewhere 0' state survived='^$'
  said=$(grep -aE 'error: |ERROR: |FATAL: ' "$SCRATCH/pgbench.log" | head -n 2 | tr '\n' ' ')
  if [[ $said =~ /own/[a-z0-9]+\.sql:([0-9]+):\ (.*) ]]; then
    place="line ${BASH_REMATCH[1]}" said=${BASH_REMATCH[2]}
  elif [[ $said =~ command\ ([0-9]+) ]]; then
    place="command ${BASH_REMATCH[1]}"
  fi
  said=${said#*ERROR: } said=${said#pgbench: error: } said=${said%%pgbench: error: *}
  # pgbench counts a serialization failure or a deadlock, and goes on. psql stops at one.
  (($1)) && survived='^40(001|P01)'
  state=$(grep -aE '^.{5} (ERROR|FATAL): ' "$SCRATCH/server.log" | grep -avE -m 1 "$survived" | cut -c 1-5)
  if [[ $RESTORED == true && $state && $state != 3D000 ]] && ! quotes_only_script "$state" "$said" "$2"; then
    said="SQLSTATE $state. The message is left out, as it may quote the data"
  elif [[ $RESTORED == true && ! $state && $place == command* ]]; then
    said='pgbench could not use its result or its variables. The message is left out, as it may quote the data'
  fi
  echo "failed $1 $place ${said:0:400}"
  exit 1
}

fact() { echo "fact $1 ${2:0:200}"; }

facts() {
  fact kernel "$(uname -r)"
  fact thp "$(cat /sys/kernel/mm/transparent_hugepage/shmem_enabled)"
  # On arm64 only lscpu knows a name.
  fact cpu "$({ cat /proc/cpuinfo; lscpu; } | sed -n 's/^[Mm]odel name[[:space:]]*: *//p' | head -n 1)"
  fact cores "$(nproc)"
  fact quota "$(cat /sys/fs/cgroup/cpu.max || cat /sys/fs/cgroup/cpu/cpu.cfs_{quota,period}_us | tr '\n' ' ')"
  fact memory "$(awk '/^MemTotal:/ { print $2 }' /proc/meminfo)"
  fact postgres "$(postgres --version)"
  fact page "$(getconf PAGESIZE)"
  fact ticks "$(getconf CLK_TCK)"
} 2>/dev/null

start() {
  local state
  rm -f data/postmaster.pid
  postgres -D data -c listen_addresses= -c unix_socket_directories="$SCRATCH" "$@" &>"$SCRATCH/server.log" &
  server=$!
  while kill -0 "$server"; do
    mapfile -t state <data/postmaster.pid
    [[ ${state[7]} == ready* ]] && return
    sleep 0.02
  done 2>/dev/null
  return 1
}

stop() { kill -"$1" "$server" && wait "$server"; }

large_files() { find "$1" -type f -size +1M "${@:2}"; }

generate() {
  initdb --pgdata data --username postgres --auth trust --no-sync --data-checksums --encoding UTF8 --locale C \
    --wal-segsize "$WAL_SEGMENT_MB" --set huge_pages=off --set shared_buffers=16MB >/dev/null
}

# The copy keeps none of the cluster's configuration files.
adopt() {
  mv pgdata data && chmod 700 data && echo 'local all all trust' >data/pg_hba.conf && : >data/pg_ident.conf &&
    printf "huge_pages = off\ntimezone = UTC\n" >data/postgresql.conf
}

fill() {
  if [[ $RESTORED != true && ${DATABASE:?} != postgres ]]; then
    createdb -- "$DATABASE" || return
  fi
  if [[ -f /own/init.sql ]]; then
    PGDATABASE=$DATABASE psql -Xq -v ON_ERROR_STOP=1 -v "scale=$SCALE" -f /own/init.sql >/dev/null 2>"$SCRATCH/pgbench.log" ||
      script_failed 0 /own/init.sql
    [[ $RESTORED == true ]] || PGDATABASE=$DATABASE psql -Xqc 'vacuum analyze'
  elif [[ $RESTORED != true ]]; then
    PGDATABASE=$DATABASE pgbench --initialize --quiet --scale "$SCALE" --fillfactor "$FILLFACTOR" &>"$SCRATCH/pgbench.log"
  fi
}

load() {
  # A volume may hold what an earlier start of this container left.
  rm -rf data original
  if [[ $RESTORED == true ]]; then adopt; else generate; fi &&
    printf "include_if_exists '/own/cluster.conf'\nlog_line_prefix = '%%e '\nlc_messages = C\n%s" "$SETTINGS" >>data/postgresql.conf &&
    start -c shared_buffers=128MB -c max_connections=10 -c maintenance_work_mem=128MB -c fsync=off \
      -c wal_level=minimal -c max_wal_senders=0 -c max_wal_size=512MB &&
    fill &&
    stop INT &&
    large_files data -exec sync {} +
}

# Every run finds the same bytes, all written to disk, and just read into the page cache.
prepare() {
  rm -f "$SCRATCH/ballast" latency.*
  if [[ $WRITES == true ]]; then
    [[ -d original ]] || { mv data original && mkdir data && touch copied; } || return
    # Only the files that the last run changed are copied again.
    find data ! -type d -cnewer copied -delete && cp -au --reflink=never original/. data &&
      large_files data -exec sync {} + && touch copied || return
    large_files original -exec dd if={} iflag=nocache count=0 status=none \;
  fi
  # Base page buffers take memory from the page cache. If that is scarce, the other arms give up as much.
  if (($1 && BALLAST_MB)); then
    head -c "${BALLAST_MB}M" /dev/zero >"$SCRATCH/ballast" || return
  fi
  large_files data/base -exec cat {} + 2>/dev/null | head -c "${CACHE_MB}M" >/dev/null
}

# Prints minor faults, user ticks and system ticks of the postmaster and its children, alive or reaped, but for the
# sampler's backend. A child that is reaped during the scan would count twice or never, so then the scan is repeated.
usage() {
  until cat "/proc/$server/stat" /proc/[0-9]*/stat "/proc/$server/stat" 2>/dev/null |
    awk -v server="$server" -v sampler="$sampler_backend" '
      { pid = $1; sub(/.*\) /, "") }
      pid == server { if (seen++ && reaped != $9) moved = 1; reaped = $9; f = $8 + $9; u = $12 + $14; s = $13 + $15 }
      $2 == server && pid != sampler { faults += $8; user += $12; kernel += $13 }
      END { if (moved) exit 1; printf "%.0f %.0f %.0f\n", faults + f, user + u, kernel + s }'; do
    sleep 0.05
  done
}

# Prints the node's busy, stolen and idle ticks, then this container's own microseconds if its cgroup tells them.
cpu_times() {
  awk '$1 == "cpu" { printf "%.0f %.0f %.0f ", $2 + $3 + $4 + $7 + $8, $9, $5 + $6 }' /proc/stat
  awk '$1 == "usage_usec" { print $2 }' /sys/fs/cgroup/cpu.stat ||
    awk '{ printf "%.0f\n", $1 / 1000 }' /sys/fs/cgroup/cpuacct/cpuacct.usage
} 2>/dev/null

# Takes two readings of cpu_times. The kernel's count of I/O wait, which is part of idle, can go backwards.
cpu_spent() {
  (($# == 8)) && echo "busy=$(($5 - $1)) stolen=$(($6 - $2)) idle=$(($7 > $3 ? $7 - $3 : 0)) own=$(($8 - $4))"
}

# Page tables only grow while the clients are connected. The earlier look stands in if the later one comes too late.
page_tables() {
  local pause
  for pause in $((RUN_SECONDS * 500)) $((RUN_SECONDS * 480 - 400)); do
    sleep "${pause}e-3"
    cat /proc/[0-9]*/status 2>/dev/null | awk -v server="$server" -v sampler="$sampler_backend" '
      /^Pid:/ { pid = $2 }
      /^PPid:/ { ours = (pid == server || $2 == server) && pid != sampler }
      /^VmPTE:/ && ours { sum += $2 }
      END { printf "%.0f\n", sum }'
  done | sort -n | tail -n 1
}

# One connection for the whole run, as a new one for each sample would cost a fork and its faults.
start_sampler() {
  : >"$SCRATCH/waits"
  psql -XAtq -F ' ' >>"$SCRATCH/waits" <<SQL &
select pg_backend_pid();
select count(*), count(*) filter (where wait_event = 'SpinDelay') from pg_stat_get_activity(null)
where state = 'active' and backend_type = 'client backend' and pid <> pg_backend_pid()
\watch $((RUN_SECONDS > 30 ? 1000 : 100))e-3
SQL
  sampler=$!
  until read -r sampler_backend <"$SCRATCH/waits"; do
    kill -0 "$sampler" || return
    sleep 0.01
  done
}

# pgbench skips a progress line when it is late, and often the last one, which the total then supplies.
throughput() {
  awk -v seconds="$RUN_SECONDS" '
    /^progress: / { while (known < int($2 + 0.5) && known < seconds) { rate[known++] = $4; counted += $4 } }
    /^number of transactions actually processed: / { total = $6 }
    /^tps = / { tps = $3 }
    END {
      for (i = known; i < seconds; i++) rate[i] = total > counted ? (total - counted) / (seconds - known) : 0
      steps = seconds < 120 ? seconds : 120
      for (i = 0; i < seconds; i++) { step = int(i * steps / seconds); sum[step] += rate[i]; width[step]++ }
      printf "transactions=%s tps=%s steps=", total, tps
      for (i = 0; i < steps; i++) printf "%s%.1f", (i ? "," : ""), sum[i] / width[i]
    }' "$SCRATCH/pgbench.log"
}

latency() {
  cut -d ' ' -f 3 latency.* | grep -x '[0-9]*' | sort -n -T . | awk '
    function rank(percent) { return micros[int((NR * percent + 99) / 100)] }
    { micros[NR] = $1 }
    END { printf "p50=%s p95=%s p99=%s", rank(50), rank(95), rank(99) }'
}

# pgbench leaves transactions that met a conflict out of its figures, which then say little about page sizes.
refuse_conflicts() {
  local percent
  percent=$(sed -n 's/^number of failed transactions: [0-9]* (\([0-9]*\).*/\1/p' "$SCRATCH/pgbench.log")
  ((percent >= 5)) || return 0
  echo "failed $script somewhere 0 $percent% of its transactions ended in a serialization failure or a deadlock." \
    "Spread them over more rows, or lower spec.clients"
  exit 1
}

# Runs the built-in workload, or else the user's script with the number in $script.
bench() {
  local work=(--protocol prepared --builtin "$WORKLOAD")
  if ((script)); then
    # pgbench's own default, since only that replaces a variable wherever it stands.
    work=(--protocol simple --scale "$SCALE" --file "/own/$script.sql")
    grep -qi '^ *\\startpipeline' "/own/$script.sql" && work[1]=extended
  fi
  if PGDATABASE=$DATABASE pgbench --no-vacuum "${work[@]}" --client "$CLIENTS" --jobs "$THREADS" "$@" &>"$SCRATCH/pgbench.log"; then
    refuse_conflicts
    return
  fi
  ((script)) && kill -0 "$server" && ! grep -q 'terminated by' "$SCRATCH/server.log" && script_failed "$script" "/own/$script.sql"
  fail "pgbench failed"
}

# Finds a broken script before any time is spent, and those so slow that every latency is needed.
try_scripts() {
  for ((script = 1; script <= SCRIPTS; script++)); do
    prepare 0 || fail "The data could not be prepared"
    start -c huge_pages=off || fail "Postgres did not start"
    bench --time 2
    shares[script]=$(awk -v seconds="$RUN_SECONDS" -v usual="$LATENCY_SHARE" \
      '/^tps = / { all = $3 * seconds; share = all < 100000 ? 1 : 100000 / all; print (share > usual ? share : usual) }' "$SCRATCH/pgbench.log")
    stop QUIT || fail "Postgres did not stop"
  done
}

run() {
  local round=$1 page=$2 pages=(-c huge_pages=off) before after tables cpu_before cpu_after
  ((page)) && pages=(-c huge_pages=on -c "huge_page_size=${page}kB")
  : >"$SCRATCH/pgbench.log"
  prepare "$page" || fail "The data could not be prepared"
  if ! start "${pages[@]}"; then
    ((page)) || fail "Postgres did not start"
    echo "unstarted $page $(last_words "$SCRATCH/server.log")"
    void[page]=true
    return
  fi
  start_sampler || fail "The sampler could not connect"
  read -ra before < <(usage)
  page_tables >"$SCRATCH/tables" &
  tables=$!
  read -ra cpu_before < <(cpu_times)
  bench --time "$RUN_SECONDS" --progress 1 --log --log-prefix latency --sampling-rate "${shares[script]:-$LATENCY_SHARE}"
  read -ra cpu_after < <(cpu_times)
  read -ra after < <(usage)
  kill "$sampler" || fail "The sampler ended early"
  wait "$tables" "$sampler" 2>/dev/null
  awk -v prefix="map $round $page" '
    /^[0-9a-f]+-/ { shared = / \/(anon_hugepage|dev\/zero)/; if (shared) print prefix, $0 }
    shared && /^KernelPageSize:/ { print prefix, $0 }' "/proc/$server/smaps" | head -n 8
  # Changed data is thrown away, so it needs no checkpoint.
  if [[ $WRITES == true ]]; then stop QUIT; else stop INT; fi || fail "Postgres did not stop"
  echo "run $round $page $(throughput) $(latency) faults=$((after[0] - before[0])) user=$((after[1] - before[1]))" \
    "system=$((after[2] - before[2])) tables=$(<"$SCRATCH/tables")" "$(cpu_spent "${cpu_before[@]}" "${cpu_after[@]}")" \
    "$(awk 'NF == 2 { a += $1; s += $2 } END { printf "active=%.0f spinning=%.0f", a, s }' "$SCRATCH/waits")"
}

main() {
  local arms arm segment round turn page void=() unfit=() shares=() script=0 finished=0
  read -ra arms <<<"${ARMS:?}"
  (($(ulimit -Sn) > CLIENTS + 1024)) || ulimit -Sn hard
  facts
  load || fail "The data could not be loaded"
  segment=$(postgres -D data -C shared_memory_size -c log_min_messages=error) || fail "Postgres refused its settings"
  for arm in "${arms[@]:1}"; do
    if ((segment > ${arm#*:})); then
      echo "unfit ${arm%:*} $segment"
      unfit+=("${arm%:*}")
    fi
  done
  try_scripts
  for ((script = SCRIPTS > 0; script <= SCRIPTS; script++)); do
    ((script)) && echo "script $script"
    void=()
    for page in "${unfit[@]}"; do void[page]=true; done
    for ((round = 0; round < ROUNDS; round++)); do
      for turn in "${!arms[@]}"; do
        page=${arms[(round + turn) % ${#arms[@]}]%:*}
        [[ ${void[page]} ]] || run "$round" "$page"
        echo "done $((++finished))"
      done
    done
  done
  echo end
}

# A shell handles a signal at once only while it waits. This is the container's first process: all others end with it.
trap 'echo "error The pod was told to stop."; exit 143' TERM INT
umask 077
main 2>"$SCRATCH/commands.log" &
wait $!
