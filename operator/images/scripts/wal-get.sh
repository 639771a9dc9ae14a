#!/usr/bin/env bash
# Postgres's restore_command, called with a WAL file's name and where to put it.
#
# Postgres asks this before it streams, and before it is promoted, so a store that is away could hold up both. The
# archive is therefore asked only for what a primary that answers no longer has, as the keeper notes it; or for a rewind.
notes=/tmp/keeper
if [[ -e /etc/hugepg/backup/standby.json && ! ${REWINDING:-} ]] &&
  ! grep -qs '^primary_conninfo.* host=[^/]' "$PGDATA/postgresql.conf"; then
  exec bash /etc/hugepg/patroni/standby-get.sh "$@"
fi
[[ $1 =~ ^[0-9A-F]{24}$ ]] || exit 1

if [[ ${REWINDING:-} ]]; then
  options=(--no-archive-async --pg1-path="$REWINDING")
else
  printf %s "$1" 2>/dev/null >$notes/wanted
  oldest=$(cat $notes/oldest 2>/dev/null) && ((16#${1:8} < 16#$oldest)) || exit 1
  options=(--archive-async --spool-path="${PGDATA%/*}/spool")
fi

stanza=$(cat /etc/hugepg/backup/stanza 2>/dev/null)
status=1
if [[ $stanza ]]; then
  pgbackrest --stanza="$stanza" "${options[@]}" --log-level-console=off --log-level-stderr=error archive-get "$1" "$2"
  status=$?
fi
if ((status > 1)); then touch $notes/store-failed; else rm -f $notes/store-failed; fi
# Postgres would shut down on a status above 125.
exit $((status > 0))
