#!/usr/bin/env bash
# Patroni's postgres, which prepares each start.
PATH=${PATH#*:}
scripts=/etc/hugepg/patroni
# upgrade.py leaves this in data that has yet to be started, and so has no replica.
upgraded=$PGDATA/hugepg-report

# A child that is busy, or waits for a program, misses its postmaster's death and keeps the shared memory. A start then
# fails, and Patroni gives up the lead. Each child heads a process group, which has its programs too.
end_orphans() {
  local pid title ended=() deadline=$((SECONDS + 30))
  while read -r pid _; do
    if read -rd '' title <"/proc/$pid/cmdline" && [[ $title == 'postgres: '* ]] && kill -KILL -- "-$pid"; then
      ended+=("$pid")
    fi 2>/dev/null
  done < <(grep -hsE '^[0-9]+ \(postgres\) . 1 ' /proc/[0-9]*/stat)
  for pid in "${ended[@]}"; do
    echo "hugepg: killed process $pid, which had outlived its postmaster" >&2
    while [[ -e /proc/$pid ]] && ((SECONDS < deadline)); do sleep 0.05; done
  done
}

# Patroni starts every server in recovery, which empties unlogged tables. A primary that has such tables, and that was
# shut down cleanly, goes straight on instead if no other instance can have led since.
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

[[ ($1 == -D || $1 == --single) && $* != *' -C '* ]] || exec postgres "$@"
end_orphans
if [[ $1 == -D && -e $PGDATA/standby.signal ]]; then
  if goes_straight_on; then rm "$PGDATA/standby.signal"; fi
  rm -f "$upgraded" /tmp/archived-wal
fi
exec postgres "$@"
