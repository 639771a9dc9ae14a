#!/usr/bin/env bash
# The restore_command of a standby's leader. It asks the source's repository only for what standby.py has seen there,
# so that a store which is away holds up neither streaming nor a promotion.
work=/tmp/standby
[[ $1 != *.history ]] || exec cp "$work/$1" "$2" 2>/dev/null

# From the file in which a timeline ends, only the next timeline's is good.
while read -r end; do
  [[ ${1:0:8} != "${end:0:8}" || $1 < $end ]] || exit 1
done 2>/dev/null <$work/ends

while read -r stanza newest; do
  [[ $1 > $newest ]] || ! timeout 120 pgbackrest --config=/etc/hugepg/backup/standby.conf --stanza="$stanza" \
    --pg1-path="$PGDATA" --archive-async --spool-path="${PGDATA%/*}/spool" --log-level-console=off \
    --log-level-stderr=error archive-get "$1" "$2" </dev/null || exit 0
done 2>/dev/null <$work/stanzas
exit 1
