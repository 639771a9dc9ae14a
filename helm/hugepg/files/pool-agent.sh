#!/bin/bash
# Looks at one of the node's huge page pools, and with more numbers resizes it and restarts the kubelet.
#
#   pool-agent.sh SIZE_KB [FOUND TARGET LEAST BASE ADVERTISED]
#
# The operator decides, from the facts that this leaves in its termination message. The one thing that cannot wait for the
# operator is putting the pool back when the kubelet stays down.
set -euo pipefail
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
[[ $* =~ ^[1-9][0-9]{0,9}(( (0|[1-9][0-9]{0,9})){5})?$ ]] || { echo "pool-agent.sh takes one number or six" >&2; exit 2; }

UNITS=(kubelet k3s k3s-agent rke2-server rke2-agent)
RESTART_SECONDS=120
# A kubelet that rejects its state ends some seconds after it has begun to answer.
STEADY_SECONDS=15

size=${1}kB
pool=/host/sys/kernel/mm/hugepages/hugepages-$size
boot_unit=hugepg-pages-$size.service
granted=0

host_systemctl() { SYSTEMD_IGNORE_CHROOT=1 timeout 30 chroot /host systemctl "$@" 2>/dev/null; }
meminfo() { grep -oP "^$1: +\K\d+" /proc/meminfo; }
pages() { echo $(($(<"$pool/nr_hugepages") - $(<"$pool/surplus_hugepages"))); }
mapped() { echo $(($(<"$pool/nr_hugepages") - $(<"$pool/free_hugepages") + $(<"$pool/resv_hugepages"))); }

find_unit() {
  local unit
  for unit in "${UNITS[@]}"; do
    if host_systemctl is-active --quiet "$unit"; then echo "$unit"; return; fi
  done
}

memory_policy() {
  local root
  root=$(grep -m1 -oP ' \K/host/\S*(?=/pods/[^/ ]+/volumes/kubernetes.io~empty-dir/hugepg-landmark )' /proc/self/mountinfo) || true
  grep -soP '"policyName":"\K\w+' "${root:-/host/var/lib/kubelet}/memory_manager_state" || true
}

# report RESULT
report() {
  local base=0 low=0 high=0 file
  [[ ! -s /host/run/hugepg/pages-$size ]] || read -r base low high <"/host/run/hugepg/pages-$size"
  {
    for file in nr free resv surplus; do echo "$file $(<"$pool/${file}_hugepages")"; done
    printf '%s\n' "base $base" "low $low" "high $high" "granted $granted" "unit $unit" \
      "memory-policy $(memory_policy)" "available $(meminfo MemAvailable)" "result $1"
  } | tee /dev/termination-log
  exit
}

# record LOW HIGH: the pages that were never ours, and the sizes at which we may leave the pool. It lasts for one boot.
record() {
  echo "$base $1 $2" >"/records/.pages-$size"
  mv "/records/.pages-$size" "/records/pages-$size"
}

# The kernel takes pages from its NUMA nodes in turn. It stops at what it finds, and a second try may find more.
set_pool() {
  if (($1 > $(pages))); then record "$(pages)" "$1"; else record "$1" "$(pages)"; fi
  for _ in 1 2 3; do
    (($1 <= $(pages))) || echo 1 >/compact || true
    echo "$1" >"/pools/hugepages-$size/nr_hugepages"
    (($(pages) < $1)) || break
  done
  record "$(pages)" "$(pages)"
}

# Has each boot raise the pool to its present size, unless the machine has lost memory since. If /etc cannot be written,
# the operator grows the pool again after a boot.
persist() {
  local count least_memory=$(($(meminfo MemTotal) * 95 / 100))
  count=$(pages)
  if ((count <= base)); then
    rm -f "/units/sysinit.target.wants/$boot_unit" "/units/$boot_unit" || true
    return
  fi
  cat >"/units/.$boot_unit" <<UNIT || return 0
# Written by hugepg for a HugePagePool.
[Unit]
Description=Reserve $count huge pages of $size
DefaultDependencies=no
After=systemd-sysctl.service
Before=sysinit.target

[Service]
Type=oneshot
RemainAfterExit=yes
TimeoutStartSec=10min
ExecStart=/bin/sh -ec 'read name memory rest </proc/meminfo; [ \$\$memory -ge $least_memory ] || exit 0; \\
  cd ${pool#/host}; had=\$\$(cat nr_hugepages); [ \$\$had -ge $count ] || echo $count >nr_hugepages; \\
  has=\$\$(cat nr_hugepages); mkdir -p /run/hugepg; echo \$\$had \$\$has \$\$has >/run/hugepg/pages-$size'
UNIT
  {
    sync "/units/.$boot_unit" && mv "/units/.$boot_unit" "/units/$boot_unit" && mkdir -p /units/sysinit.target.wants &&
      ln -sfn "../$boot_unit" "/units/sysinit.target.wants/$boot_unit"
  } || true
}

answers() (
  local status
  exec 2>/dev/null 3<>/dev/tcp/127.0.0.1/10248 && printf 'GET /healthz HTTP/1.0\r\n\r\n' >&3 &&
    read -rt 5 _ status _ <&3 && [[ $status == 200 ]]
)

last_start() { host_systemctl show --property=ExecMainStartTimestampMonotonic "$unit"; }

# Succeeds once one new start of the unit has stayed well. Its health port counts only if it answered before.
restart_kubelet() {
  local deadline=$((SECONDS + RESTART_SECONDS)) before now steady='' since=0
  before=$(last_start)
  host_systemctl reset-failed "$unit"
  host_systemctl restart --no-block "$unit"
  while ((SECONDS < deadline)); do
    sleep 1
    if now=$(last_start) && [[ $now != "$before" ]] && host_systemctl is-active --quiet "$unit" && { ! $answered || answers; }; then
      [[ $now == "$steady" ]] || steady=$now since=$SECONDS
      ((SECONDS - since < STEADY_SECONDS)) || return 0
    else
      steady=''
    fi
  done
  return 1
}

unit=$(find_unit)
(($# == 6)) || report inspected
found=$2 target=$3 least=$4 base=$5 advertised=$6
if [[ -z $unit || $(pages) != "$found" ]] || ((target < found && target < $(mapped))); then report inspected; fi
answered=true
answers || answered=false

set_pool "$target"
granted=$(pages)
if ((granted < least)); then
  set_pool "$found"
  report denied
fi
persist
if ((granted == advertised)) || restart_kubelet; then report resized; fi
set_pool "$found"
persist
if restart_kubelet; then report restored; fi
report lost
