# shellcheck shell=bash
# Checks the machine, and installs the programs that it lacks.

CONDA_TOOLS=(kubernetes-{server,node,client}'=1.34.3' 'kubernetes-helm=4.2.0' 'runc=1.4.1' coredns etcd)
# PACKAGE:PROOF. A package is installed only if its proof is missing, so Docker's own containerd is never replaced.
APT_TOOLS=(containerd:containerd containernetworking-plugins:/usr/lib/cni/ptp iptables:iptables conntrack:conntrack
  iproute2:ip procps:pgrep openssl:openssl socat:socat jq:jq curl:curl mmdebstrap:mmdebstrap buildah:buildah
  debian-archive-keyring:/usr/share/keyrings/debian-archive-keyring.gpg)

need_root() {
  [[ $(uname -s) == Linux ]] || die "the lab needs Linux; run it in a virtual machine"
  ((EUID == 0)) || die "the lab needs root, to make namespaces and reserve huge pages; run it with sudo"
  # The home goes unquoted into configuration and socket paths, and each node mounts its own /run, /var/lib and /var/log.
  [[ $LAB =~ ^/[A-Za-z0-9_./-]{1,64}$ && ! $LAB/ =~ ^/(run|var/lib|var/log)/ ]] ||
    die "HUGEPG_LAB is '$LAB'; use at most 64 letters, digits and _./- outside /run, /var/lib and /var/log"
  [[ $PG_MAJOR =~ ^1[78]$ ]] || die "HUGEPG_LAB_POSTGRES is '$PG_MAJOR'; use 17 or 18"
  [[ $KUBERNETES =~ ^(1\.[0-9]+)?$ ]] || die "HUGEPG_LAB_KUBERNETES is '$KUBERNETES'; write it as 1.29"
  [[ ! -e $LAB || -O $LAB ]] || die "$LAB belongs to another user; remove it, or set HUGEPG_LAB to another folder"
}

check_machine() {
  local size
  for size in "${SIZES[@]}"; do
    [[ -d $(machine_pool "$size") ]] ||
      die "this kernel offers no $size huge pages; the lab needs CONFIG_HUGETLBFS and, on x86, the CPU flag pdpe1gb"
  done
  grep -qw overlay /proc/filesystems || modprobe overlay 2>/dev/null ||
    die "this kernel has no overlay file system, which container images need; load the overlay module"
  unshare --net --mount --pid --cgroup --fork true 2>/dev/null ||
    die "cannot make namespaces here; run the lab on a host or virtual machine, not in an unprivileged container"
  check_cgroups
}

# apt_install PACKAGE:PROOF...: the proof is a command or a path.
apt_install() {
  local tool missing=()
  for tool; do
    have "${tool#*:}" || [[ ${tool#*:} == /* && -e ${tool#*:} ]] || missing+=("${tool%%:*}")
  done
  ((${#missing[@]})) || return 0
  have apt-get || die "this machine has no apt-get; install its equivalents of: ${missing[*]}"
  say "installing ${missing[*]}"
  # An unrelated source may be unreachable; the install below says so if it matters.
  apt-get update -qq &>/dev/null || true
  logged apt env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# apt_unpack PROGRAM PACKAGE: from the package of the program's own name if apt has one, as newer releases split it off.
apt_unpack() {
  local prefix=$LAB/unpacked-$1
  [[ ! -x $prefix/usr/bin/$1 ]] || return 0
  have apt-get || die "this machine has no apt-get; put $1 in $prefix/usr/bin"
  say "unpacking $1"
  rm -rf "$prefix"
  mkdir -p "$prefix"
  apt-get update -qq &>/dev/null || true
  env -C "$prefix" apt-get download -qq "$1" &>/dev/null || logged "apt-$1" env -C "$prefix" apt-get download -qq "$2"
  dpkg-deb --fsys-tarfile "$prefix"/*.deb | tar -x -C "$prefix" "./usr/bin/$1"
  rm "$prefix"/*.deb
}

# conda_install FOLDER SPEC...
conda_install() {
  local prefix=$LAB/$1
  [[ $(cat "$prefix/specs" 2>/dev/null) != "${*:2}" ]] || return 0
  have micromamba || die "micromamba is not on root's PATH; install it, as Kubernetes and Helm come from conda-forge"
  say "installing ${*:2}"
  rm -rf "$prefix"
  logged "conda-$1" micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "${@:2}"
  echo "${*:2}" >"$prefix/specs"
}

install_lab_tools() {
  conda_install tools "${CONDA_TOOLS[@]}"
  [[ -z $KUBERNETES ]] || conda_install "kubernetes-$KUBERNETES" kubernetes-{server,node}"=$KUBERNETES"
  conda_install helm3 'kubernetes-helm=3'
  apt_install "${APT_TOOLS[@]}"
}

install_build_tools() {
  local version
  apt_install default-jdk-headless:javac maven:mvn shellcheck:shellcheck
  version=$("${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1 | grep -oP '^javac \K[0-9]+') || true
  ((version >= 17)) || die "the build needs JDK 17 or later, and found ${version:-none}; install one and set JAVA_HOME"
}
