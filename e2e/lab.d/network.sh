# shellcheck shell=bash
# One bridge in the control plane's namespace joins the nodes' namespaces. Nothing has an uplink.

has_namespace() { [[ -e /run/netns/$1 ]]; }
remove_namespace() { ! has_namespace "$1" || ip netns del "$1"; }

create_network() {
  local node
  ip netns add "$CONTROL"
  {
    echo "link set lo up"
    echo "link add br0 address 02:00:00:00:00:01 type bridge"
    echo "addr add $NET.1/24 dev br0"
    echo "link set br0 up"
    for node in "${NODES[@]}"; do echo "route add 10.244.${node#node}.0/24 via $NET.1${node#node}"; done
    # Services are reached through the kube-proxy of the node that tests have least reason to cut.
    echo "route add 10.96.0.0/16 via $NET.14"
  } | ip -n "$CONTROL" -batch -
  printf '%s\n' "nameserver $NET.1" "search svc.cluster.local cluster.local" "options ndots:5" >"$STATE/resolv.conf"
}

plug_node() {
  local i=${1#node} peer
  ip netns add "hugepg-$1"
  # A fixed address keeps the neighbours' ARP caches right across a restart.
  ip -n "$CONTROL" link add "$1" type veth peer eth0 address "02:00:00:00:00:1$i" netns "hugepg-$1"
  ip -n "$CONTROL" link set "$1" master br0 up
  {
    echo "link set lo up"
    echo "addr add $NET.1$i/24 dev eth0"
    echo "link set eth0 up"
    echo "route add default via $NET.1"
    for peer in "${NODES[@]#node}"; do
      [[ $peer == "$i" ]] || echo "route add 10.244.$peer.0/24 via $NET.1$peer"
    done
  } | ip -n "hugepg-$1" -batch -
  stopped guest || guest_route replace "hugepg-$1"
}

unplug_node() {
  ip -n "$CONTROL" link del "$1" 2>/dev/null || true
  remove_namespace "hugepg-$1"
}

# set_link NODE up|down
set_link() {
  running "$1" || die "$1 is stopped; run: e2e/lab start $1"
  ip -n "$CONTROL" link set "$1" "$2"
}

# run_inside COMMAND...: with the lab's routes, DNS and kubeconfig.
run_inside() {
  export KUBECONFIG=$STATE/kubeconfig no_proxy='*' NO_PROXY='*'
  # shellcheck disable=SC2016
  exec nsenter --net="/run/netns/$CONTROL" unshare --mount \
    sh -c 'mount --bind "$0" /etc/resolv.conf; exec "$@"' "$STATE/resolv.conf" "$@"
}
