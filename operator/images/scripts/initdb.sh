#!/usr/bin/env bash
# Patroni's initdb, whose last argument is the data directory. One that is cut short leaves no half-made data there.
set -eu
PATH=${PATH#*:}
rm -rf "$PGDATA.new"
initdb "${@:1:$#-1}" "$PGDATA.new"
bash /etc/hugepg/patroni/wal-move.sh "$PGDATA.new"
mv -T "$PGDATA.new" "$PGDATA"
sync "${PGDATA%/*}"
