# shellcheck shell=bash
# The guest, seen from the host: a node with a kernel of its own, under QEMU's software emulation.

# Outside kube-proxy's cluster range, so that node4 masquerades what these pods send to Services and sees the replies.
GUEST_PODS=10.245.0.0/24
GUEST_ADDRESS=$NET.1${GUEST#node}
GUEST_MEMORY_MIB=3072
GUEST_MAX_PAGES=768

# boot_guest SERIES PAGES [KERNEL ARGUMENT...]: a running guest is rebooted, and keeps its disk.
boot_guest() {
  local boot
  [[ -n ${1:-} && -n ${KERNEL_PACKAGE[$1]:-} ]] || die "there is no kernel '${1:-}'; use one of ${!KERNEL_PACKAGE[*]}"
  [[ ${2:-} =~ ^(0|[1-9][0-9]{0,3})$ && $2 -le $GUEST_MAX_PAGES ]] ||
    die "give the number of 2Mi pages after the kernel, from 0 to $GUEST_MAX_PAGES"
  [[ $(uname -m) == x86_64 ]] || die "the guest runs the host's programs and images, so it needs an x86-64 host"
  locked tools apt_install qemu-system-x86:qemu-system-x86_64 e2fsprogs:mkfs.ext4
  build_guest_system
  [[ -e $STATE/guest/disk ]] || create_guest_disk

  # Freezing the disk leaves it consistent for the power cut.
  stopped guest || guest_run 'fsfreeze --freeze /' || true
  stop_daemon guest
  # The emulator's last thread outlives its first, and holds the tap meanwhile.
  await 60 "the old tap to go" tap_gone
  say "booting $GUEST on Linux $1"
  start_emulator "$@"
  plug_guest
  guest_answer booted
  boot=$(guest_run "cat $STATE/$GUEST/sysctl/boot_id")
  await 300 "$GUEST to be ready (for its own logs, use: e2e/lab guest run)" node_ready "$GUEST" "$boot"
}

# With no driver for a network card, the guest gets its frames over a serial port, which a hub joins to the tap.
# One thread runs both CPUs: with two, one may run a stale breakpoint while the kernel patches its own code, and panic.
start_emulator() {
  local dir=$STATE/guest arguments=(console=ttyS0 quiet panic=-1 root=/dev/nvme0n1 rootwait rw)
  # For speed. With random addresses, QEMU would translate the same code anew for every process.
  arguments+=(norandmaps mitigations=off init_on_alloc=0 cryptomgr.notests)
  arguments+=("hugepages=$2" "${@:3}" "HUGEPG_LAB=$LAB" init=/opt/hugepg/e2e/lab -- _guest-init)
  rm -f "$dir"/shell.{in,out}
  mkfifo "$dir"/shell.{in,out}
  control_daemon guest qemu-system-x86_64 -nodefaults -no-user-config -no-reboot -display none -sandbox on \
    -machine q35 -accel tcg,thread=single -cpu Westmere,+rdrand -smp 2,sockets=2 -m "$GUEST_MEMORY_MIB" \
    -object "memory-backend-ram,id=half0,size=$((GUEST_MEMORY_MIB / 2))M" -numa node,memdev=half0,cpus=0 \
    -object "memory-backend-ram,id=half1,size=$((GUEST_MEMORY_MIB / 2))M" -numa node,memdev=half1,cpus=1 \
    -drive "file=$dir/disk,format=raw,if=none,id=disk,cache=unsafe" -device nvme,drive=disk,serial=lab \
    -chardev "file,id=console,path=$STATE/log/guest-console.log,append=on" -serial chardev:console \
    -serial "pipe:$dir/shell" \
    -chardev "socket,id=wire,path=$dir/wire,server=on,wait=off" -device virtio-serial -device virtserialport,chardev=wire \
    -netdev "stream,id=frames,addr.type=unix,addr.path=$dir/wire" -netdev hubport,id=inner,hubid=0,netdev=frames \
    -netdev "tap,id=tap,ifname=$GUEST,script=no,downscript=no,vnet_hdr=off" -netdev hubport,id=outer,hubid=0,netdev=tap \
    -kernel "$GUEST_SYSTEM/linux-$1" -append "${arguments[*]}"
}

# guest_route replace|del NAMESPACE
guest_route() { ip -n "$2" route "$1" "$GUEST_PODS" via "$GUEST_ADDRESS"; }

lab_namespaces() {
  local name
  for name in "$CONTROL" "${NODES[@]/#/hugepg-}"; do ! has_namespace "$name" || echo "$name"; done
}

tap_gone() { ! ip -n "$CONTROL" link show "$GUEST"; }

# The tap belongs to the emulator's process, and goes with it.
plug_guest() {
  local name
  await 30 "the guest's tap" ip -n "$CONTROL" link set "$GUEST" master br0 up
  for name in $(lab_namespaces); do guest_route replace "$name"; done
}

# guest_run SCRIPT: in the guest's own namespaces, outside its node.
guest_run() {
  local id=$EPOCHREALTIME
  running guest || die "there is no guest; run: e2e/lab guest boot 7.0 256"
  echo "$id $(base64 -w0 <<<"$1")" 1<>"$STATE/guest/shell.in"
  guest_answer "$id"
}

# guest_answer ID: prints the output that came with that ID, and returns its status. See serve_host.
guest_answer() {
  local deadline=$((SECONDS + 300)) text line='' id status output
  while running guest && ((SECONDS < deadline)); do
    # A read that times out keeps what it got.
    if ! IFS= read -r -t 1 text <>"$STATE/guest/shell.out"; then
      line+=$text
      continue
    fi
    read -r id status output <<<"$line$text"
    line=''
    [[ $id == "$1" ]] || continue
    base64 -d <<<"$output"
    return "$status"
  done
  say "the guest does not answer; see guest.log and guest-console.log in $STATE/log"
  return 1
}

remove_guest() {
  local name
  [[ -e $STATE/guest ]] || return 0
  stop_daemon guest
  for name in $(lab_namespaces); do guest_route del "$name" 2>/dev/null || true; done
  kube delete node "$GUEST" --ignore-not-found >/dev/null
  # With no kubelet to confirm their end, they would wait a minute for the garbage collector.
  kube delete pods -A --field-selector="spec.nodeName=$GUEST" --force --grace-period=0 &>/dev/null
  rm -rf "$STATE/guest" "${STATE:?}/$GUEST"
}
