# shellcheck shell=bash
# etcd, the API server, controllers, scheduler, DNS, and the relay from the host's loopback.

control_daemon() { start_daemon "$1" nsenter --net="/run/netns/$CONTROL" "${@:2}"; }
api_ready() { kube get --raw /readyz --request-timeout=5s &>/dev/null; }

# write_kubeconfig FILE ADDRESS TOKEN
write_kubeconfig() {
  cat >"$STATE/$1" <<YAML
apiVersion: v1
kind: Config
current-context: lab
contexts:
- {name: lab, context: {cluster: lab, user: admin, namespace: default}}
users:
- {name: admin, user: {token: "$3"}}
clusters:
- name: lab
  cluster:
    server: https://$2:$PORT
    certificate-authority-data: $(base64 -w0 "$STATE/api.crt")
YAML
  chmod 600 "$STATE/$1"
}

create_credentials() {
  local token
  token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >"$STATE/tokens.csv"
  logged openssl openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=lab \
    -keyout "$STATE/api.key" -out "$STATE/api.crt" -addext \
    "subjectAltName=IP:$NET.1,IP:10.96.0.1,IP:127.0.0.1,DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.cluster.local"
  # The port is the same inside and out, so one file serves the host and the control plane.
  write_kubeconfig kubeconfig 127.0.0.1 "$token"
  write_kubeconfig node-kubeconfig "$NET.1" "$token"
  echo "$PORT" >"$STATE/port"
}

# A Unix socket crosses network namespaces without giving the lab a route out.
start_relay() {
  running relay-host || [[ -z $(ss -Hltn "sport = :$PORT") ]] ||
    die "port $PORT is in use; set HUGEPG_LAB_PORT to a free one"
  control_daemon relay-lab socat -b65536 UNIX-LISTEN:api.sock,fork,unlink-early,backlog=128 "TCP:127.0.0.1:$PORT,nodelay"
  start_daemon relay-host socat -b65536 "TCP-LISTEN:$PORT,bind=127.0.0.1,fork,reuseaddr,nodelay,backlog=128" \
    UNIX-CONNECT:api.sock
}

start_etcd() {
  # The data never outlives the machine's uptime, and a lone member has nobody to send heartbeats to.
  control_daemon etcd etcd --data-dir etcd --unsafe-no-fsync --heartbeat-interval 500 --election-timeout 2500 \
    --log-level warn
}

start_apiserver() {
  control_daemon apiserver kube-apiserver --etcd-servers=http://127.0.0.1:2379 --secure-port="$PORT" \
    --advertise-address="$NET.1" --service-cluster-ip-range=10.96.0.0/16 --authorization-mode=RBAC \
    --tls-cert-file=api.crt --tls-private-key-file=api.key --token-auth-file=tokens.csv --allow-privileged \
    --service-account-key-file=api.key --service-account-signing-key-file=api.key \
    --service-account-issuer=https://kubernetes.default.svc --kubelet-preferred-address-types=InternalIP
  await 180 "the API server" api_ready
}

start_dns() {
  cat >"$STATE/Corefile" <<COREFILE
cluster.local {
  bind $NET.1
  errors
  kubernetes {
    kubeconfig $STATE/kubeconfig lab
    pods insecure
  }
}
. {
  bind $NET.1
  template ANY ANY {
    rcode NXDOMAIN
  }
}
COREFILE
  control_daemon dns coredns -conf Corefile
}

# Starts whatever is not running.
start_control_plane() {
  start_relay
  start_etcd
  start_apiserver
  control_daemon controllers kube-controller-manager --kubeconfig=kubeconfig --leader-elect=false --secure-port=0 \
    --root-ca-file=api.crt --service-account-private-key-file=api.key --flex-volume-plugin-dir="$STATE/flex" \
    --kube-api-qps=100 --kube-api-burst=200
  control_daemon scheduler kube-scheduler --kubeconfig=kubeconfig --leader-elect=false --secure-port=0
  start_dns
  # In a pid namespace, so that its watches cannot outlive it.
  control_daemon volumes unshare --pid --fork --kill-child "$SELF" _provision
}
