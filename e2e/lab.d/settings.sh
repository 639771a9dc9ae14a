# shellcheck shell=bash disable=SC2034
# Where the lab lives, what it is made of, and how its scripts speak.

ROOT=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
SELF=$ROOT/e2e/lab
LAB=$(readlink -m "${HUGEPG_LAB:-/var/tmp/hugepg-lab}")
STATE=$LAB/state
PORT=${HUGEPG_LAB_PORT:-16443}
PG_MAJOR=${HUGEPG_LAB_POSTGRES:-17}
KUBERNETES=${HUGEPG_LAB_KUBERNETES:-}
TOOLS=${KUBERNETES:+$LAB/kubernetes-$KUBERNETES/bin:}$LAB/tools/bin
PATH=$TOOLS:$ROOT/operator/cli/target/kubectl-hugepg/kubectl-hugepg/bin:$PATH:/usr/sbin:/sbin

NET=10.77.0
CONTROL=hugepg-control
NODES=(node1 node2 node3 node4)
GUEST=node5 # a virtual machine, present only on request
SIZES=(2Mi 1Gi)
declare -A SIZE_KB=([2Mi]=2048 [1Gi]=1048576)
declare -A POOL=([node1]=huge-2mi [node2]=huge-2mi [node3]=huge-1gi [node4]=plain [node5]=guest)
declare -A PAGES=([node1/2Mi]=768 [node2/2Mi]=768 [node3/2Mi]=768 [node3/1Gi]=2)

say() { echo "lab: $*" >&2; }
die() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }

# logged NAME COMMAND...: keep a command's output in a file, and show its end if it fails.
logged() {
  local log=$LAB/log/$1.log
  mkdir -p "$LAB/log"
  "${@:2}" &>"$log" && return
  tail -n 30 "$log" >&2
  die "$1 failed; the whole output is in $log"
}

# await SECONDS WHAT COMMAND...: repeat a command until it succeeds.
await() {
  local deadline=$((SECONDS + $1))
  until "${@:3}" &>/dev/null; do
    ((SECONDS < deadline)) || die "waited $1 s for $2; the logs are in $STATE/log"
    sleep 0.3
  done
}

# locked NAME COMMAND...: one at a time per lab, whichever checkout asks.
locked() (
  mkdir -p "$LAB"
  exec {lock}>"$LAB/$1.lock"
  flock "$lock"
  "${@:2}"
)

kube() { kubectl --kubeconfig="$STATE/kubeconfig" --cache-dir="$STATE/kube-cache" "$@"; }
