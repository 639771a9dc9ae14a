#!/usr/bin/env bash
# Postgres's archive_command, called with a WAL file's path. pgBackRest insists on its own name in that command.
# Under load most files are in the repository by the time that Postgres asks, and this answers for those at once.
name=${1##*/} notes=/tmp/backup
read -r stanza 2>/dev/null </etc/hugepg/backup/stanza

# Only Patroni gives a whole path. It goes through every waiting file before crash recovery and before a rewind.
if [[ $1 == /* ]]; then
  # Patroni then forgets which files wait, so the keeper marks them again. Either folder may be full, or not last.
  mkdir -p $notes
  tee -a "${PGDATA%/*}/unarchived" $notes/unarchived <<<"$name" &>/dev/null
  # Crash recovery keeps the files, so it need not wait. A rewind may remove them, so they get one chance.
  [[ $(LC_ALL=C pg_controldata) =~ state:\ +shut\ down && -z $(find $notes/away -mmin -1 2>/dev/null) ]] || exit 1
  timeout 10 pgbackrest --stanza="${stanza:-}" --no-archive-async archive-push "$1" && exit
  (($? == 45)) || touch $notes/away
  exit 1
fi

# The last file of a parallel push goes on to the script, which tells the repository that the push is complete.
if [[ $name != *.* && -e /tmp/pgbackrest/archive/${stanza:-}/out/$name.ok ]]; then
  next=$(((16#${name:8:8} << 8) + 16#${name:16} + 1))
  printf -v next %s%08X%08X "${name:0:8}" $((next >> 8)) $((next & 255))
  [[ ! -e pg_wal/archive_status/$next.ready ]] || exit 0
fi
read -r archived 2>/dev/null <"$notes/archived--stanza=${stanza:-}"
[[ $name == *.* || ${archived:-} != *"$name"* ]] || exit 0
exec python3 -B -S /etc/hugepg/patroni/pgbackrest-push.py "$1"
