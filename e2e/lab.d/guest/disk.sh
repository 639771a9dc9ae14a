# shellcheck shell=bash
# The guest's kernels and disk. Emulation is slow, so the host unpacks and configures everything.

GUEST_SYSTEM=$LAB/guest
GUEST_PACKAGES=ethtool,iproute2,jq,libseccomp2,mount,python3-minimal,systemd
# Debian keeps the images of superseded backports, but not their modules. So the guest uses only built-in drivers.
declare -A KERNEL_PACKAGE=([7.0]=linux-binary [6.12]=linux-image)

# A Debian 13 root in GUEST_SYSTEM/root, and each series' latest kernel as GUEST_SYSTEM/linux-SERIES.
build_guest_system() {
  local root=$GUEST_SYSTEM/root key series
  key=$(echo "$GUEST_PACKAGES ${!KERNEL_PACKAGE[*]}" | digest)
  [[ $(cat "$GUEST_SYSTEM/key" 2>/dev/null) != "$key" ]] || return 0
  say "building the guest's system"
  rm -rf --one-file-system "$GUEST_SYSTEM"
  mkdir -p "$GUEST_SYSTEM"
  bootstrap guest-system "$root" --include="$GUEST_PACKAGES"
  sed -n '1s/ trixie / trixie-backports /p' "$root/etc/apt/sources.list" >"$root/etc/apt/sources.list.d/backports.list"
  logged guest-sources chroot "$root" apt-get update
  for series in "${!KERNEL_PACKAGE[@]}"; do fetch_kernel "$series"; done
  rm -rf "$root"/var/{lib,cache}/apt
  echo "$key" >"$GUEST_SYSTEM/key"
}

# fetch_kernel SERIES
fetch_kernel() {
  local root=$GUEST_SYSTEM/root prefix=${KERNEL_PACKAGE[$1]}- package
  package=$(chroot "$root" apt-cache pkgnames "$prefix$1." | sed -n '/-cloud-amd64$/p' | sort -V | tail -n 1)
  [[ -n $package ]] || die "Debian 13 and its backports no longer have $prefix$1.*-cloud-amd64"
  logged guest-kernel chroot "$root" apt-get download "$package"
  dpkg-deb --fsys-tarfile "$root/$package"_*.deb | tar -xO "./boot/vmlinuz-${package#"$prefix"}" >"$GUEST_SYSTEM/linux-$1"
  rm "$root/$package"_*.deb
}

# The lab's home has the same path in the guest, so the node's configuration and the volumes' paths hold there.
create_guest_disk() {
  local dir=$STATE/guest root=$STATE/guest/root program
  say "creating the guest's disk"
  rm -rf "$dir" "${STATE:?}/$GUEST"
  mkdir -p "$dir"
  cp -al "$GUEST_SYSTEM/root" "$root"
  mkdir -p "$root"/{opt/hugepg/e2e,usr/lib/cni} "$root$STATE"
  cp -a "$SELF" "$SELF.d" "$root/opt/hugepg/e2e/"
  for program in containerd containerd-shim-runc-v2 ctr runc kubelet kubectl; do
    cp -L "$(command -v "$program")" "$root/usr/local/bin/"
  done
  cp -L /usr/lib/cni/{host-local,loopback} "$SELF.d/guest/netkit" "$root/usr/lib/cni/"
  cp "$STATE/node-kubeconfig" "$root$STATE/"
  echo "127.0.0.1 localhost" >"$root/etc/hosts"
  echo "$GUEST" >"$root/etc/hostname"
  openssl rand -hex 16 >"$root/etc/machine-id"

  locked operator unpack_guest_images
  configure_daemons "$GUEST" netkit "$GUEST_PODS" native "$STATE/$GUEST/usr /usr"
  mv "$STATE/$GUEST" "$root$STATE/"

  logged guest-disk mkfs.ext4 -q -E assume_storage_prezeroed=1 -d "$root" "$dir/disk.new" 12G
  rm -rf "$root"
  mv "$dir/disk.new" "$dir/disk"
}

# Without overlayfs each container gets a copy of its image, which would take minutes. So the images are emptied, and
# every container mounts the Postgres image's /usr. That includes the base image's, which is all that a probe needs.
unpack_guest_images() {
  local dir=$STATE/$GUEST snapshots=$STATE/$GUEST/containerd/io.containerd.snapshotter.v1.native/snapshots postgres
  unpack_into "$dir" native pause postgres
  postgres=$(printf '%s\n' "$snapshots"/* | sort -V | tail -n 1)
  mv "$postgres/usr" "$dir/"
  empty_snapshots "$snapshots"/*
  unpack_into "$dir" native operator # last, as each of its layers starts as a copy of the base
  empty_snapshots "$snapshots"/*
}

# A pod's sandbox gets no mounts, so its one program stays.
empty_snapshots() {
  local snapshot
  for snapshot; do
    rm -rf "${snapshot:?}"/{usr,opt,var/cache,var/lib/dpkg}
    env -C "$STATE/$GUEST" cp -a --parents usr/{bin/sleep,lib64,lib/x86_64-linux-gnu/{libc.so.6,ld-linux-x86-64.so.2}} \
      "$snapshot"
  done
}
