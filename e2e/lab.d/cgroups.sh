# shellcheck shell=bash
# Gives each node a cgroup tree of its own, on hosts with cgroup v1 or v2.

CGROUPS=/sys/fs/cgroup
V2_CONTROLLERS=(cpu cpuset memory pids hugetlb)
V1_CONTROLLERS='cpu|cpuacct|cpuset|memory|devices|freezer|blkio|pids'

unified() { [[ -e $CGROUPS/cgroup.controllers ]]; }

check_cgroups() {
  local controller
  for controller in "${V2_CONTROLLERS[@]}"; do
    if unified; then
      grep -qw "$controller" $CGROUPS/cgroup.controllers
    else
      grep -qE "^$controller\s.*\s1$" /proc/cgroups
    fi || die "the $controller cgroup controller is not available; the kubelets need a kernel that has it enabled"
  done
}

# Lines of CONTROLLERS:PATH. Controllers may share a hierarchy, as in "cpu,cpuacct".
v1_hierarchies() { cut -d: -f2- /proc/self/cgroup | grep -E "^($V1_CONTROLLERS)[,:]"; }

# with_hugetlb COMMAND...: runs in the v1 hugetlb hierarchy, which the host may not have mounted.
with_hugetlb() {
  # shellcheck disable=SC2016
  unshare --mount sh -c 'mount -t cgroup -o hugetlb none "$0" && cd "$0" && exec "$@"' $CGROUPS "$@"
}

enable_controllers() { echo "${V2_CONTROLLERS[*]/#/+}" >"$1/cgroup.subtree_control"; }

# join_cgroups NODE: moves this process.
join_cgroups() {
  local name=hugepg-$1 controllers path group controller
  if unified; then
    # A v2 cgroup that holds processes cannot have controlled children, so nodes hang from the root.
    for controller in "${V2_CONTROLLERS[@]}"; do
      grep -qw "$controller" $CGROUPS/cgroup.subtree_control || echo "$controller" >>"$STATE/controllers"
    done
    enable_controllers $CGROUPS
    echo "$CGROUPS/$name" >>"$STATE/$1/cgroups"
    mkdir -p "$CGROUPS/$name"
    echo $$ >"$CGROUPS/$name/cgroup.procs"
    return
  fi
  # Below the caller's own cgroups, so that the caller's limits still cover every pod.
  while IFS=: read -r controllers path; do
    group=$CGROUPS/${controllers%%,*}${path%/}/$name
    echo "$group" >>"$STATE/$1/cgroups"
    mkdir -p "$group"
    if [[ -e $group/cpuset.cpus ]]; then
      cat "$group/../cpuset.cpus" >"$group/cpuset.cpus"
      cat "$group/../cpuset.mems" >"$group/cpuset.mems"
    fi
    echo $$ >"$group/cgroup.procs"
  done <<<"$(v1_hierarchies)"
  with_hugetlb sh -c "mkdir -p $name && echo $$ >$name/cgroup.procs"
}

# vacate_cgroup NODE: once the node's cgroup is the root of its namespace, v2 wants that root free of processes.
vacate_cgroup() {
  unified || return 0
  mkdir -p "$CGROUPS/hugepg-$1/init"
  echo $$ >"$CGROUPS/hugepg-$1/init/cgroup.procs"
  enable_controllers "$CGROUPS/hugepg-$1"
}

# Inside the node, on a fresh /sys. The first argument is v1 or v2.
mount_cgroups() {
  local controllers controller
  if [[ $1 == v2 ]]; then
    mount -t cgroup2 none $CGROUPS
    return
  fi
  mount -t tmpfs none $CGROUPS
  for controllers in $(v1_hierarchies | cut -d: -f1) hugetlb; do
    mkdir "$CGROUPS/$controllers"
    mount -t cgroup -o "$controllers" none "$CGROUPS/$controllers"
    for controller in ${controllers//,/ }; do
      [[ -e $CGROUPS/$controller ]] || ln -s "$controllers" "$CGROUPS/$controller"
    done
  done
}

remove_tree() { [[ ! -d $1 ]] || find "$1" -depth -type d -exec rmdir {} +; }

# remove_cgroups NODE: a cgroup goes only when its last process has, so this also waits for the node to die.
remove_cgroups() {
  local group
  [[ -e $STATE/$1/cgroups ]] || return 0
  while read -r group; do await 60 "$group to empty" remove_tree "$group"; done <"$STATE/$1/cgroups"
  unified || with_hugetlb find . -depth -type d -path "./hugepg-$1*" -exec rmdir {} +
  rm "$STATE/$1/cgroups"
}

hugetlb_cgroups() { awk '$1 == "hugetlb" {print $3}' /proc/cgroups; }

restore_controllers() {
  local controller
  # A v1 hierarchy is dissolved only by an unmount that finds it empty, and removed cgroups linger for a moment.
  if ! unified && [[ ! -e $CGROUPS/hugetlb ]] && grep -q :hugetlb: /proc/self/cgroup; then
    for _ in {1..25}; do
      (($(hugetlb_cgroups) > 1)) || break
      sleep 0.2
    done
    with_hugetlb true
  fi
  # On v2 the kernel refuses if another cgroup has begun to pass the controller on, and then it should stay.
  [[ -e $STATE/controllers ]] || return 0
  while read -r controller; do
    echo "-$controller" 2>/dev/null >$CGROUPS/cgroup.subtree_control || true
  done <"$STATE/controllers"
}
