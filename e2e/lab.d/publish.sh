# shellcheck shell=bash
# Runs operator/images/publish against a registry of its own, and runs what arrived there, arm64 under QEMU.

PUBLISHED=$LAB/published
ARCHITECTURES=(amd64 arm64)
REGISTRY=localhost:$((PORT + 1))
# The first 20 bytes of an AArch64 program, and which of their bits count.
ARM64_MAGIC='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
ARM64_MASK='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'

# emulated FUNCTION ARGS...: from Linux 6.7 a user namespace has its own binfmt_misc, so the machine's is left alone.
emulated() {
  local child map
  [[ $(uname -m) == x86_64 ]] || die "this needs an x86-64 machine"
  locked tools extract_package qemu-user
  locked tools apt_unpack docker-registry docker-registry
  # Only a process outside can map every ID, and only a program that starts after that has root's powers.
  unshare --user sh -c 'until grep -q . /proc/self/uid_map; do sleep 0.1; done; exec "$@"' - \
    unshare --mount --pid --fork --kill-child --mount-proc "$SELF" _emulating "$@" <&0 &
  child=$!
  await 10 "a user namespace" test ! "/proc/$child/ns/user" -ef /proc/self/ns/user
  for map in gid uid; do echo '0 0 4294967295' >"/proc/$child/${map}_map"; done
  wait "$child"
}

emulating() {
  mount -t binfmt_misc none /proc/sys/fs/binfmt_misc || die "emulation needs Linux 6.7 or later, with binfmt_misc"
  echo ":arm64:M::$ARM64_MAGIC:$ARM64_MASK:$LAB/extracted-qemu-user/usr/bin/qemu-aarch64:F" >/proc/sys/fs/binfmt_misc/register
  export BUILDAH_ISOLATION=chroot CONTAINERS_STORAGE_CONF=$PUBLISHED/storage.conf SSL_CERT_FILE=$PUBLISHED/tls.crt
  "$@"
}

start_registry() {
  printf '[storage]\ndriver = "vfs"\ngraphroot = "%s/store"\nrunroot = "%s/run"\n' "$PUBLISHED" "$PUBLISHED" >"$CONTAINERS_STORAGE_CONF"
  logged openssl openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost \
    -keyout "$PUBLISHED/tls.key" -out "$SSL_CERT_FILE"
  cat >"$PUBLISHED/registry.yaml" <<YAML
version: 0.1
storage: {filesystem: {rootdirectory: $PUBLISHED/registry}}
http: {addr: "$REGISTRY", tls: {certificate: $SSL_CERT_FILE, key: $PUBLISHED/tls.key}}
YAML
  [[ -z $(ss -Hltn "sport = :${REGISTRY#*:}") ]] || die "port ${REGISTRY#*:} is in use; set HUGEPG_LAB_PORT to another"
  # It ends with the pid namespace.
  "$LAB/unpacked-docker-registry/usr/bin/docker-registry" serve "$PUBLISHED/registry.yaml" &>"$LAB/log/registry.log" &
}

# Stands in for debian:13-slim.
push_bases() {
  local arch container
  for arch in "${ARCHITECTURES[@]}"; do
    say "building the Debian 13 base image for $arch"
    container=$(buildah from scratch)
    bootstrap "base-$arch" "$(buildah mount "$container")" --mode=root --format=directory --architectures="$arch" \
      --skip=check/qemu,setup/mknod,output/mknod
    buildah config --arch "$arch" --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
    logged "base-$arch" buildah commit --rm --manifest bases "$container"
  done
  logged bases buildah manifest push --all --rm bases "docker://$REGISTRY/debian:13"
}

publish_images() {
  local images image arch key
  key=$({ jar_inputs; cat "$SELF.d/publish.sh"; } | digest)
  [[ $(cat "$PUBLISHED/key" 2>/dev/null) != "$key" ]] || return 0
  rm -rf --one-file-system "$PUBLISHED"
  mkdir -p "$PUBLISHED" "$LAB/log"
  start_registry
  await 30 "the registry" openssl s_client -connect "$REGISTRY" -verify_return_error </dev/null
  push_bases
  say "publishing to $REGISTRY"
  logged publish env ENGINE=buildah BASE="$REGISTRY/debian:13" "$ROOT/operator/images/publish" "$REGISTRY"
  buildah rmi --all --force >/dev/null
  mapfile -t images < <(grep '^Pushed' "$LAB/log/publish.log" | grep -oP "$REGISTRY/\K\w+:[\w.-]*\w")
  for image in "${images[@]}"; do
    for arch in "${ARCHITECTURES[@]}"; do
      logged pull buildah from --pull-always --arch "$arch" --name "${image%:*}-$arch" "$REGISTRY/$image"
    done
  done
  echo "$key" >"$PUBLISHED/key"
}

# run_published IMAGE-ARCH: the script comes on standard input.
run_published() { buildah run "$1" -- bash -euc "$(cat)"; }
