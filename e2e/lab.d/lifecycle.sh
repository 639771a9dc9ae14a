# shellcheck shell=bash
# Brings the whole lab up and down, and installs the operator in it.

# Whether `up` once finished, and the lab has not crashed since. No command stops the scheduler.
is_up() { [[ -e $STATE/ready ]] && running scheduler; }
need_up() { is_up || die "the lab is not up; run: e2e/lab up"; }

up() {
  if is_up; then
    mend
    return
  fi
  local node
  check_machine
  locked tools install_lab_tools
  down
  [[ -z $(ip netns pids "$CONTROL" 2>/dev/null) ]] ||
    die "a lab with another HUGEPG_LAB is running, and a machine has room for one; take that one down first"
  remove_namespaces
  mkdir -p "$STATE"
  chmod 700 "$STATE"
  # A failed start keeps its logs, but no pages or processes.
  trap release EXIT
  reserve_pages # before building images fragments the memory
  build_node_images
  say "starting the control plane"
  create_network
  share_volumes
  create_credentials
  locked postgres unpack_images &
  local unpacking=$!
  start_control_plane
  wait "$unpacking"
  say "starting ${NODES[*]}"
  for node in "${NODES[@]}"; do
    configure_node "$node"
    power_on "$node"
  done
  create_storage_classes
  for node in "${NODES[@]}"; do await 300 "$node to be ready" node_ready "$node"; done
  await 60 "the default service account" kube get serviceaccount default
  touch "$STATE/ready"
  trap - EXIT
  say "up"
}

# Starts what was stopped and heals what was cut, keeping the cluster's contents. A guest is a leftover.
mend() {
  local node
  start_control_plane
  remove_guest
  for node in "${NODES[@]}"; do
    start_node "$node"
    set_link "$node" up
  done
  for node in "${NODES[@]}"; do await 180 "$node to be ready" node_ready "$node"; done
  say "up"
}

remove_namespaces() {
  local name
  for name in "${NODES[@]/#/hugepg-}" "$CONTROL"; do remove_namespace "$name"; done
}

# Gives back all that the lab took from the machine, apart from disk space.
release() {
  local file node
  rm -f "$STATE/ready"
  for file in "$STATE"/pid/*; do [[ ! -e $file ]] || stop_daemon "${file##*/}"; done
  for node in "${NODES[@]}" "$GUEST"; do remove_cgroups "$node"; done
  restore_controllers
  unshare_volumes
  # Without its pools file, this state is of a lab already released, and the namespaces may be another's.
  [[ ! -e $STATE/pools ]] || remove_namespaces
  release_pages
}

down() {
  [[ -e $STATE ]] || return 0
  release
  rm -rf --one-file-system "$STATE"
}

# Maven takes a while even with nothing to do, so it runs only if the tree has changed since the jar was built.
build_jar() {
  local stamp=$ROOT/operator/controller/target/lab-sources
  [[ ! -e $OPERATOR_APP/quarkus-run.jar || $(cat "$stamp" 2>/dev/null) != "$(jar_inputs) $(jar_output)" ]] || return 0
  say "building the operator"
  local inputs
  inputs=$(jar_inputs)
  (cd "$ROOT" && mvn -B -q -Dquick -DskipTests -pl operator/controller,operator/cli -am package)
  echo "$inputs $(jar_output)" >"$stamp"
}

jar_inputs() (
  cd "$ROOT" || exit
  find pom.xml .mvn crds operator -name target -prune -o -type f -exec sha256sum {} + | LC_ALL=C sort | digest
)

jar_output() { stat -c %Y "$OPERATOR_APP/quarkus-run.jar"; }

build_all() {
  locked tools install_build_tools
  build_images &
  local images=$!
  build_jar
  wait "$images"
  locked operator build_operator
}

deliver_operator() {
  local node loads=() load
  build_operator # again, in case another checkout has built its own since
  for node in "${NODES[@]}"; do
    running "$node" || continue # it catches up when it starts
    load_images "$STATE/$node" postgres operator &
    loads+=($!)
  done
  for load in "${loads[@]}"; do wait "$load"; done
  touch "$STATE/installed"
  image_key operator
}

install_operator() {
  local tag
  build_all
  tag=$(locked operator deliver_operator)
  say "installing $OPERATOR_REPOSITORY:$tag"
  helm --kubeconfig="$STATE/kubeconfig" upgrade --install hugepg "$ROOT/helm/hugepg" -n hugepg-system \
    --create-namespace --wait --set image.repository="$OPERATOR_REPOSITORY" --set-string image.tag="$tag" \
    --set postgres.image="$POSTGRES_IMAGE" --set 'nodeSelector.kubernetes\.io/hostname=node4' "$@"
}
