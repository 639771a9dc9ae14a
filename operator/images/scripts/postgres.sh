#!/usr/bin/env bash
# Patroni's postgres. Patroni starts every server in recovery, which empties unlogged tables. A primary that has such
# tables, and that was shut down cleanly, goes straight on instead if no other instance can have led since.
PATH=${PATH#*:}
scripts=/etc/hugepg/patroni
# upgrade.py leaves this in data that has yet to be started, and so has no replica.
upgraded=$PGDATA/hugepg-report

goes_straight_on() {
  local control wal
  [[ (-e $scripts/alone || -e $upgraded) && ! -e $scripts/standby.py ]] &&
    ! grep -qs '^primary_conninfo' "$PGDATA/postgresql.conf" &&
    control=$(LC_ALL=C pg_controldata) && grep -q 'cluster state: *shut down$' <<<"$control" &&
    [[ $(find "$PGDATA/base" -name '*_init' -print -quit) ]] || return
  # A volume that was put back from a snapshot needs the new timeline that recovery begins.
  wal=$(sed -n 's/.*REDO WAL file: *//p' <<<"$control")
  ! REWINDING=$PGDATA timeout 5 bash $scripts/wal-get.sh "$wal" /tmp/archived-wal 2>/dev/null
}

if [[ $1 == -D && $* != *' -C '* && -e $PGDATA/standby.signal ]]; then
  if goes_straight_on; then rm "$PGDATA/standby.signal"; fi
  rm -f "$upgraded" /tmp/archived-wal
fi
exec postgres "$@"
