# shellcheck shell=bash
# Builds the project's Dockerfiles with buildah, on a base made from Debian's packages, and loads them into nodes.
# Each image is kept as images/NAME.tar, beside NAME.key, a hash of what it was built from.

IMAGES=$LAB/images
BASE_IMAGE=localhost/hugepg/debian:13
PAUSE_IMAGE=localhost/hugepg/pause:1
POSTGRES_IMAGE=localhost/hugepg/postgres:$PG_MAJOR
OPERATOR_REPOSITORY=localhost/hugepg/operator
OPERATOR_APP=$ROOT/operator/controller/target/quarkus-app

builder() { buildah --root "$LAB/build/store" --runroot "$LAB/build/run" --storage-driver overlay "$@"; }
digest() { sha256sum | cut -c1-12; }
image_key() { cat "$IMAGES/$1.key" 2>/dev/null || true; }

# bud NAME CONTEXT ARGS...
bud() {
  logged "image-$1" builder bud --isolation chroot --pull-never --layers --build-arg BASE="$BASE_IMAGE" \
    -f "$ROOT/operator/images/$1/Dockerfile" "${@:3}" "$2"
}

# save NAME IMAGE KEY
save() {
  mkdir -p "$IMAGES"
  rm -f "$IMAGES/$1".{key,tar}
  logged "save-$1" builder push "$2" "docker-archive:$IMAGES/$1.tar:$2"
  echo "$3" >"$IMAGES/$1.key"
}

# bootstrap NAME TARGET [OPTION...]: a small Debian 13, or the release in SUITE, as a folder or a tar file.
bootstrap() {
  logged "$1" mmdebstrap --variant=apt --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
    --dpkgopt='path-exclude=/usr/share/'{man,info,locale,doc}'/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
    --dpkgopt=force-unsafe-io --aptopt='Acquire::Languages "none"' "${@:3}" \
    "${SUITE:-trixie}" "$2" ${HUGEPG_DEBIAN_MIRROR:+"$HUGEPG_DEBIAN_MIRROR"}
}

# extract_package NAME: the folder appears only when it is whole.
extract_package() {
  local prefix=$LAB/extracted-$1
  [[ ! -d $prefix ]] || return 0
  say "extracting $1"
  rm -rf "$prefix.part"
  bootstrap "extract-$1" "$prefix.part" --variant=extract --format=directory --include="$1"
  mv "$prefix.part" "$prefix"
}

# build_debian SUITE IMAGE
build_debian() {
  local container expiry tar=$LAB/build/$1.tar
  mkdir -p "$LAB/build"
  # The index of Debian testing expires in a week, so follow this machine's choice about a mirror that lags.
  expiry=$(apt-config dump Acquire::Check-Valid-Until)
  SUITE=$1 bootstrap "image-$1" "$tar" ${expiry:+"--aptopt=$expiry"}
  container=$(builder from scratch)
  builder add -q "$container" "$tar" / >/dev/null
  builder config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
  builder commit -q --rm "$container" "$2" >/dev/null
  rm "$tar"
}

# Stands in for debian:13-slim, so that the lab needs no container registry.
build_base() {
  [[ -z $(image_key pause) ]] || return 0
  say "building the Debian 13 base image"
  local container
  build_debian trixie "$BASE_IMAGE"

  # The sandbox image shares the base's one layer, so it costs the nodes nothing.
  container=$(builder from --pull-never "$BASE_IMAGE")
  builder config --entrypoint '["sleep", "infinity"]' --user 65535 "$container" 2>/dev/null
  builder commit -q --rm "$container" "$PAUSE_IMAGE" >/dev/null
  save pause "$PAUSE_IMAGE" 1
}

# bud_postgres IMAGE ARGS...: Debian 13 has only PostgreSQL 17. Debian testing has 18, and Patroni 4.1.
bud_postgres() {
  local base=$BASE_IMAGE
  if ((PG_MAJOR > 17)); then
    base=localhost/hugepg/debian:forky
    builder inspect --type image $base &>/dev/null || build_debian forky $base
  fi
  BASE_IMAGE=$base bud postgres "$ROOT/operator/images/postgres" -t "$1" --build-arg "PG_MAJOR=$PG_MAJOR" "${@:2}"
}

build_postgres() {
  local key
  key=$(digest <"$ROOT/operator/images/postgres/Dockerfile")
  ((PG_MAJOR == 17)) || key+=-$PG_MAJOR
  [[ $(image_key postgres) != "$key" ]] || return 0
  say "building $POSTGRES_IMAGE"
  bud_postgres "$POSTGRES_IMAGE"
  save postgres "$POSTGRES_IMAGE" "$key"
}

# deliver_variant TAG PACKAGE...
deliver_variant() {
  local name=postgres-$1 image=${POSTGRES_IMAGE%:*}:$1 key node
  key=$({ image_key postgres; echo "$*"; } | digest)
  if [[ $(image_key "$name") != "$key" ]]; then
    say "building $image"
    bud_postgres "$image" --build-arg "PACKAGES=${*:2}"
    save "$name" "$image" "$key"
  fi
  for node in "${NODES[@]}"; do load_images "$STATE/$node" "$name"; done
  echo "$image"
}

# The part of the operator's image that needs no jar, so it can be built while Maven runs.
build_java_runtime() {
  local key
  key=$(digest <"$ROOT/operator/images/operator/Dockerfile")
  [[ $(image_key runtime) != "$key" ]] || return 0
  say "building the operator's Java runtime"
  bud operator "$ROOT/operator/images/operator" --target runtime -t localhost/hugepg/runtime:1
  echo "$key" >"$IMAGES/runtime.key"
}

build_operator() {
  local key previous
  key=$(cd "$OPERATOR_APP" && {
    cat "$ROOT/operator/images/operator/Dockerfile"
    find . -type f -exec sha256sum {} + | LC_ALL=C sort
  } | digest)
  previous=$(image_key operator)
  [[ $previous != "$key" ]] || return 0
  say "building $OPERATOR_REPOSITORY:$key"
  bud operator "$OPERATOR_APP" -t "$OPERATOR_REPOSITORY:$key"
  save operator "$OPERATOR_REPOSITORY:$key" "$key"
  [[ -z $previous ]] || builder rmi "$OPERATOR_REPOSITORY:$previous" &>/dev/null || true
}

build_node_images() {
  locked base build_base
  locked postgres build_postgres
}

# All that can be built without the jar.
build_images() {
  locked base build_base
  locked operator build_java_runtime &
  local runtime=$!
  locked postgres build_postgres
  wait "$runtime"
}

# load_images FOLDER NAME...: import what the containerd in that folder does not have yet.
load_images() {
  local dir=$1 name
  for name in "${@:2}"; do
    [[ -e $IMAGES/$name.key ]] || continue
    cmp -s "$IMAGES/$name.key" "$dir/containerd/$name.key" && continue
    logged "load-${dir##*/}" ctr -a "$dir/containerd.sock" -n k8s.io images import "$IMAGES/$name.tar"
    cp --remove-destination "$IMAGES/$name.key" "$dir/containerd/"
  done
}

# Unpacks the images once. Every node starts from hard links to the result, which also shares their page cache.
unpack_images() {
  local dir=$LAB/unpacked key
  key=$({ image_key pause; image_key postgres; containerd --version; } | digest)
  [[ $(cat "$dir/key" 2>/dev/null) != "$key" ]] || return 0
  rm -rf "$dir"
  unpack_into "$dir" overlayfs pause postgres
  echo "$key" >"$dir/key"
}

# unpack_into FOLDER SNAPSHOTTER NAME...: with a containerd that runs only for this.
unpack_into() {
  local dir=$1
  mkdir -p "$dir"
  cat >"$dir/containerd.toml" <<TOML
version = 2
root = "$dir/containerd"
state = "$dir/run"
disabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]
grpc.address = "$dir/containerd.sock"
TOML
  start_daemon unpack unshare --mount --net containerd --config "$dir/containerd.toml"
  await 60 containerd ctr -a "$dir/containerd.sock" version
  CONTAINERD_SNAPSHOTTER=$2 load_images "$dir" "${@:3}"
  stop_daemon unpack
}

# link_images FOLDER: the databases are the only files that containerd changes in place.
link_images() {
  cp -al "$LAB/unpacked/containerd" "$1/"
  (cd "$LAB/unpacked" && cp --parents --remove-destination containerd/*/*.db "$1/")
}
