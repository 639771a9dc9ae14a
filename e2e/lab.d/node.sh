# shellcheck shell=bash
# A node: containerd, kube-proxy and a kubelet, in namespaces of their own.

configure_node() {
  local dir=$STATE/$1
  share_pages "$1"
  link_images "$dir"
  # Routed rather than bridged, so that Services work without br_netfilter. Pods too see only the node's share.
  configure_daemons "$1" ptp "10.244.${1#node}.0/24" overlayfs "$(pool_mounts "$1")"
}

# configure_daemons NODE CNI-PLUGIN POD-SUBNET SNAPSHOTTER MOUNTS: every container gets the mounts, lines of SOURCE TARGET.
configure_daemons() {
  local dir=$STATE/$1
  mkdir -p "$dir"/{cni,kubelet,log,sysctl}
  cat >"$dir/cni/10-lab.conflist" <<JSON
{"cniVersion": "1.0.0", "name": "lab", "plugins": [{"type": "$2", "ipam": {"type": "host-local",
  "subnet": "$3", "routes": [{"dst": "0.0.0.0/0"}], "dataDir": "/run/ipam"}}]}
JSON
  ctr oci spec | jq --arg mounts "$5" 'del(.process.rlimits) | .mounts += [
    $mounts | split("\n")[] | split(" ")
    | {type: "bind", source: .[0], destination: .[1], options: ["bind", "ro"]}]' >"$dir/container.json"
  cat >"$dir/containerd.toml" <<TOML
version = 2
root = "$dir/containerd"
disabled_plugins = ["io.containerd.internal.v1.opt"]
grpc.address = "$dir/containerd.sock"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "$PAUSE_IMAGE"
restrict_oom_score_adj = true # root may lack CAP_SYS_RESOURCE
disable_apparmor = true
[plugins."io.containerd.grpc.v1.cri".containerd]
snapshotter = "$4"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
base_runtime_spec = "$dir/container.json"
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/usr/lib/cni"
conf_dir = "$dir/cni"
TOML
  cat >"$dir/kubelet.yaml" <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}} # reachable only inside the lab
authorization: {mode: AlwaysAllow}
containerRuntimeEndpoint: unix://$dir/containerd.sock
cgroupDriver: cgroupfs
failSwapOn: false
clusterDNS: [$NET.1]
clusterDomain: cluster.local
resolvConf: ""
volumePluginDir: $dir/flex
imageGCHighThresholdPercent: 100
evictionHard: {nodefs.available: "0%", imagefs.available: "0%"}
oomScoreAdj: 0
featureGates: {KubeletInUserNamespace: true} # tolerates the limits that it cannot raise
YAML
}

power_on() {
  stopped "$1" || return 0
  power_off "$1" # clears what a crash left behind
  plug_node "$1"
  launch_node "$1"
}

launch_node() { start_daemon "$1" "$SELF" _node-cgroups "$1"; }

power_off() {
  stop_daemon "$1"
  unplug_node "$1"
  remove_cgroups "$1"
}

# Booting is three programs in one process, as each step needs the namespaces of the step before.
node_cgroups() {
  join_cgroups "$1"
  exec nsenter --net="/run/netns/hugepg-$1" unshare --cgroup "$SELF" _node-namespaces "$1"
}

node_namespaces() {
  local version=v1
  ! unified || version=v2
  vacate_cgroup "$1"
  exec unshare --mount --propagation slave --uts --ipc --pid --fork --kill-child --mount-proc \
    "$SELF" _node-boot "$1" "$version"
}

# The node's first process: killing it is a power cut.
node_boot() {
  local dir=$STATE/$1 source target key
  echo "$1" >/proc/sys/kernel/hostname
  umount -l /sys
  mount -t sysfs none /sys
  mount_cgroups "$2"
  pool_mounts "$1" | while read -r source target; do mount --bind "$source" "$target"; done
  # The kubelet rewrites these machine-wide settings, so it gets copies.
  for key in vm/overcommit_memory vm/panic_on_oom kernel/panic kernel/panic_on_oops kernel/keys/root_max{keys,bytes}; do
    cat "/proc/sys/$key" >"$dir/sysctl/${key##*/}"
    mount --bind "$dir/sysctl/${key##*/}" "/proc/sys/$key"
  done
  cat /proc/sys/kernel/random/uuid >"$dir/sysctl/boot_id"
  mount --bind "$dir/sysctl/boot_id" /proc/sys/kernel/random/boot_id
  mount -t tmpfs none /run
  mount -t tmpfs none /var/lib
  mount --bind "$dir/log" /var/log
  mount --make-rshared /
  echo 1 >/proc/sys/net/ipv4/ip_forward

  local containerd=(containerd --config "$dir/containerd.toml")
  local kubelet=(kubelet --kubeconfig="$STATE/node-kubeconfig" --config="$dir/kubelet.yaml" --root-dir="$dir/kubelet"
    --cert-dir="$dir/pki" --node-ip="$NET.1${1#node}" --node-labels="karpenter.sh/nodepool=${POOL[$1]}"
    --housekeeping-interval=60s)
  [[ $1 != "$GUEST" ]] || boot_systemd "${containerd[*]}" "${kubelet[*]}"

  own_services "$dir"
  forever "${containerd[@]}" &>>"$STATE/log/$1-containerd.log" &
  forever kube-proxy --kubeconfig="$STATE/node-kubeconfig" --cluster-cidr=10.244.0.0/16 --oom-score-adj=0 \
    --conntrack-max-per-core=0 --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0 \
    &>>"$STATE/log/$1-proxy.log" &
  await 120 containerd ctr -a "$dir/containerd.sock" version
  forever "${kubelet[@]}" &>>"$STATE/log/$1-kubelet.log"
}

# own_services FOLDER: whatever manages this node's services or compacts its memory must not reach the machine's.
own_services() {
  mkdir -p "$1"/{units,sbin}
  cp "$SELF.d/systemctl" "$1/sbin/"
  touch "$1/sysctl/compact_memory"
  mount --bind "$1/units" /etc/systemd/system
  mount --bind "$1/sbin" /usr/local/sbin
  mount --bind "$1/sysctl/compact_memory" /proc/sys/vm/compact_memory
}

# node_ready NODE [BOOT-ID]: as reported by this boot, not the one before.
node_ready() {
  kube get node "$1" -o json | jq -en --arg boot "${2:-$(cat "$STATE/$1/sysctl/boot_id")}" 'input
    | .status.nodeInfo.bootID == $boot
      and any(.status.conditions[]; .type == "Ready" and .status == "True")
      and all(.spec.taints[]?; .key | test("^node.kubernetes.io/(not-ready|unreachable)$") | not)'
}

start_node() {
  stopped "$1" || return 0
  rm -f "$STATE/$1/sysctl/boot_id"
  power_on "$1"
  await 120 "containerd on $1" ctr -a "$STATE/$1/containerd.sock" version
  [[ ! -e $STATE/installed ]] || locked operator load_images "$STATE/$1" postgres operator
  ! running apiserver || await 180 "$1 to be ready" node_ready "$1"
}

advertises() {
  [[ $(kube get node "$1" -o jsonpath='{.status.allocatable.hugepages-2Mi} {.status.allocatable.hugepages-1Gi}') == \
    "$(pool_quantity "$1" 2Mi) $(pool_quantity "$1" 1Gi)" ]]
}

kubelet_gone() { [[ $(identity "$1") != "$2" ]]; }

restart_kubelet() {
  local session pid before
  session=$(daemon_pid "$1") || die "$1 is stopped; run: e2e/lab start $1"
  for pid in $(pgrep --session "$session" --exact kubelet); do
    before=$(identity "$pid") || continue
    kill -KILL "$pid"
    await 30 "the kubelet of $1 to end" kubelet_gone "$pid" "$before"
  done
  await 120 "the kubelet of $1" kube get --raw "/api/v1/nodes/$1/proxy/healthz" --request-timeout=5s
  await 120 "$1 to advertise its pool" advertises "$1"
  await 120 "$1 to be ready" node_ready "$1"
}
