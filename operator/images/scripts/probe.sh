#!/bin/bash
# Prints raw facts about the node, one "KEY VALUE" a line, to the file given (by default the termination message).
# The operator draws every conclusion.
set -u
shopt -s nullglob
exec >"${1:-/dev/termination-log}"

# fact KEY FILE...: one line with the files' contents, if all can be read.
fact() {
  local text
  text=$(cat "${@:2}" 2>/dev/null) && echo "$1 ${text//$'\n'/ }"
}

echo begin
fact version /proc/version

# Only these words: the rest of a kernel command line can hold secrets.
grep -oE '("[^"]*"|[^ "])+' /proc/cmdline | grep -E '^(--$|"?(preempt|rseq[-_]slice[-_]ext)=)' |
  while read -r word; do echo "cmdline $word"; done

gzip -dc /proc/config.gz 2>/dev/null |
  grep -E '^CONFIG_(PREEMPT(_NONE|_VOLUNTARY|_LAZY|_RT|_DYNAMIC)?|ARCH_HAS_PREEMPT_LAZY|RSEQ_SLICE_EXTENSION)=y' |
  while read -r option; do echo "config $option"; done

thp=/sys/kernel/mm/transparent_hugepage
fact thp "$thp/enabled"
fact thp-shmem "$thp/shmem_enabled"
if [[ -r $thp/hpage_pmd_size ]]; then
  fact thp-shmem-pmd "$thp/hugepages-$(($(<"$thp/hpage_pmd_size") / 1024))kB/shmem_enabled"
fi

grep -E ' - cgroup2? ' /proc/self/mountinfo | while read -r mount; do echo "cgroup ${mount##* }"; done | sort -u

# Without this line, a missing pool could mean that /sys is hidden.
[[ -d /sys/kernel/mm ]] && echo sysfs
for pool in /sys/kernel/mm/hugepages/hugepages-*; do
  fact "pool ${pool##*-}" "$pool"/{nr,free,resv,surplus}_hugepages
done

# A termination message holds 4 KiB.
for pool in /sys/devices/system/node/node*/hugepages/hugepages-*; do
  node=${pool%/hugepages/*}
  fact "numa ${pool##*-} ${node##*node}" "$pool"/{nr,free}_hugepages
done | head -n 64
echo end
