# shellcheck shell=bash
# Reserves real huge pages, and keeps the files through which each node sees only its share.

machine_pool() { echo "/sys/kernel/mm/hugepages/hugepages-${SIZE_KB[$1]}kB"; }

reserve_pages() {
  local size node count
  for size in 1Gi 2Mi; do # largest first, while memory is least fragmented
    count=0
    for node in "${NODES[@]}"; do count=$((count + ${PAGES[$node/$size]:-0})); done
    reserve "$size" "$count"
  done
}

# reserve SIZE COUNT: grow the machine's pool, and note its old size for `down`.
reserve() {
  local pool before attempt available needed_mib=$(($2 * SIZE_KB[$1] / 1024))
  pool=$(machine_pool "$1")/nr_hugepages
  before=$(<"$pool")
  available=$(awk '$1 == "MemAvailable:" {print int($2 / 1024)}' /proc/meminfo)
  ((available > needed_mib + 2048)) ||
    die "$2 × $1 pages and the cluster need $((needed_mib + 2048)) MiB, and $available MiB is available;" \
      "the whole lab needs about 10 GiB"
  echo "$(boot_id) $pool $before" >>"$STATE/pools"
  for attempt in 1 2 3 4 5 6; do
    echo $((before + $2)) >"$pool"
    (($(<"$pool") < before + $2)) || return 0
    if ((attempt > 1)); then
      sync
      echo 3 >/proc/sys/vm/drop_caches
    fi
    echo 1 >/proc/sys/vm/compact_memory
  done
  die "got $(($(<"$pool") - before)) of $2 × $1 pages, as memory is too fragmented; close large programs or reboot"
}

release_pages() {
  local boot pool before
  [[ -e $STATE/pools ]] || return 0
  while read -r boot pool before; do
    [[ $boot != "$(boot_id)" ]] || echo "$before" >"$pool"
  done <"$STATE/pools"
  rm "$STATE/pools"
}

# show_pool VIEW SIZE TOTAL FREE
show_pool() {
  local dir=$1/hugepages-${SIZE_KB[$2]}kB file
  mkdir -p "$dir"
  echo "$3" >"$dir/nr_hugepages"
  rm -f "$dir/free_hugepages"
  # While all pages are free, that follows a write to the pool, as it does in a kernel.
  if (($3 == $4)); then ln -s nr_hugepages "$dir/free_hugepages"; else echo "$4" >"$dir/free_hugepages"; fi
  for file in resv surplus nr_overcommit; do echo 0 >"$dir/${file}_hugepages"; done
}

share_pages() {
  local size
  for size in "${SIZES[@]}"; do
    show_pool "$STATE/$1/hugepages" "$size" "${PAGES[$1/$size]:-0}" "${PAGES[$1/$size]:-0}"
    show_pool "$STATE/$1/no-hugepages" "$size" 0 0
  done
}

# pool_mounts NODE: lines of SOURCE TARGET. The whole share appears on NUMA node 0.
pool_mounts() {
  local target
  [[ $1 != "$GUEST" ]] || return 0 # its pool is its own
  for target in /sys/kernel/mm/hugepages /sys/devices/system/node/node*/hugepages; do
    case $target in
      *'*'*) ;;
      /sys/kernel/* | */node0/*) echo "$STATE/$1/hugepages $target" ;;
      *) echo "$STATE/$1/no-hugepages $target" ;;
    esac
  done
}

# set_pool NODE SIZE TOTAL [FREE]
set_pool() {
  local size=${2:-} total=${3:-} free=${4:-${3:-}} count='^(0|[1-9][0-9]{0,8})$'
  [[ $size =~ ^(2Mi|1Gi)$ ]] || die "the page size is '$size'; use 2Mi or 1Gi"
  [[ $total =~ $count && $free =~ $count ]] || die "give whole numbers of pages: pool NODE SIZE TOTAL [FREE]"
  ((free <= total)) || die "$free pages cannot be free in a pool of $total"
  show_pool "$STATE/$1/hugepages" "$size" "$total" "$free"
}

# pool_quantity NODE SIZE: the pool as Kubernetes writes it.
pool_quantity() {
  local amount unit
  amount=$(($(<"$STATE/$1/hugepages/hugepages-${SIZE_KB[$2]}kB/nr_hugepages") * SIZE_KB[$2] / 1024))
  ((amount)) || { echo 0; return; }
  for unit in Mi Gi Ti Pi; do
    ((amount % 1024 == 0)) || break
    amount=$((amount / 1024))
  done
  echo "$amount$unit"
}
