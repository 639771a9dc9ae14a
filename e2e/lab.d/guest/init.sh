# shellcheck shell=bash
# The guest, seen from inside: its first process prepares a cgroup v2 host, then starts a node as the lab does.

guest_init() {
  ((BASHPID == 1)) || die "this is the guest's first process; run: e2e/lab guest boot"
  export PATH
  mount_guest_filesystems
  mount_guest_cgroups
  rm -f "$STATE/controllers" "$STATE/$GUEST"/{cgroups,sysctl/boot_id} # of the boot before
  connect_guest
  check_cgroups
  launch_node "$GUEST"
  start_daemon volumes nsenter --net="/run/netns/hugepg-$GUEST" "$SELF" _guest-volumes
  await 120 "$GUEST to boot" test -s "$STATE/$GUEST/sysctl/boot_id"
  serve_host <>/dev/ttyS1 >&0
}

mount_guest_filesystems() {
  mount -t proc none /proc
  mount -t sysfs none /sys
  mount -t debugfs none /sys/kernel/debug
  mount -t tmpfs none /run
  mount -t devtmpfs none /dev
  ln -s /proc/self/fd /dev/fd
}

# As systemd leaves them: its mount options, and some controllers already passed on.
mount_guest_cgroups() {
  local options=nsdelegate,memory_recursiveprot
  [[ $(uname -r) == 6.* ]] || options+=,memory_hugetlb_accounting
  mount -t cgroup2 -o "$options" none "$CGROUPS"
  echo "+memory +pids" >"$CGROUPS/cgroup.subtree_control"
}

# What plug_node does, with a netkit pair for want of veth. Its outer end is relayed to the lab's bridge.
connect_guest() {
  local namespace=hugepg-$GUEST peer
  ip netns add "$namespace"
  ip link add wire up type netkit mode l2 peer name eth0 netns "$namespace"
  # The relay copies frames as they are, so each must be small and have its checksum.
  ip netns exec "$namespace" ethtool -K eth0 tx off >/dev/null
  {
    echo "link set lo up"
    echo "link set eth0 address 02:00:00:00:00:1${GUEST#node} arp on up"
    echo "addr add $GUEST_ADDRESS/24 dev eth0"
    echo "route add default via $NET.1"
    for peer in "${NODES[@]#node}"; do echo "route add 10.244.$peer.0/24 via $NET.1$peer"; done
    echo "route add 10.96.0.0/16 via $NET.14"
  } | ip -n "$namespace" -batch -
  await 30 "the serial port" compgen -G '/dev/vport*p1'
  start_daemon relay python3 -IS "$SELF.d/guest/relay.py" wire /dev/vport*p1
}

# boot_systemd CONTAINERD KUBELET: systemd becomes the node's first process, and runs those two commands.
boot_systemd() {
  node_unit containerd "$1" 'Delegate=yes\nKillMode=process'
  node_unit kubelet "$2" "ExecStartPre=ctr -a $STATE/$GUEST/containerd.sock version"
  printf '[Unit]\nWants=containerd.service kubelet.service\nAllowIsolate=yes\n' >/run/systemd/system/node.target
  container=lab exec /usr/lib/systemd/systemd --unit=node.target
}

# node_unit NAME COMMAND SETTINGS
node_unit() {
  mkdir -p /run/systemd/system
  printf '[Unit]\nStartLimitIntervalSec=0\n[Service]\nExecStart=%s\nRestart=always\nRestartSec=1\nStandardOutput=append:%s\n%b\n' \
    "$2" "$STATE/log/$GUEST-$1.log" "$3" >"/run/systemd/system/$1.service"
}

# The lab's provisioner makes a volume's folder on the host, which the guest does not see.
guest_volumes() {
  forever kubectl --kubeconfig="$STATE/node-kubeconfig" get pv --watch -o jsonpath='{.spec.local.path}{"\n"}' |
    xargs -rL1 mkdir -p
}

# Reads lines of "ID SCRIPT", and answers each with "ID STATUS OUTPUT". Script and output are in base64.
serve_host() {
  local id script output status
  stty raw -echo clocal
  echo "booted 0"
  while read -r id script; do
    status=0
    output=$(bash -c "$(base64 -d <<<"$script")" </dev/null 2>&1 | base64 -w0) || status=$?
    echo "$id $status $output"
  done
}
