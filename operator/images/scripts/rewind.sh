#!/usr/bin/env bash
# Patroni's pg_rewind. The data is moved aside meanwhile, and comes back only if it is whole, so a half-rewound copy
# never starts: Patroni finds no data, and makes a new copy.
set -u
PATH=${PATH#*:}
[[ $1 != --help ]] || exec pg_rewind --help

source=${*: -1}
export REWINDING=$PGDATA.rewinding
conf=/tmp/rewind.conf log=/tmp/rewind.log
put_back() { mv -T "$REWINDING" "$PGDATA" && sync "${PGDATA%/*}"; }

# A former primary's own configuration has no restore_command.
printf "include '%s'\nrestore_command = 'bash /etc/hugepg/patroni/wal-get.sh %%f %%p'\n" "$REWINDING/postgresql.conf" >$conf
rm -rf "$REWINDING"
mv -T "$PGDATA" "$REWINDING" && sync "${PGDATA%/*}" || exit

for _ in 1 2 3 4 5; do
  if pg_rewind --target-pgdata="$REWINDING" --config-file=$conf --restore-target-wal --progress \
    --source-server="$source keepalives_idle=10 keepalives_interval=5 keepalives_count=4" &>$log; then
    grep -v ' copied' $log >&2
    put_back
    exit
  fi
  grep -v ' copied' $log >&2
  grep -q 'error: connection to server' $log || break
  sleep 2
done
# It says how much it needs to copy just before its first change.
if grep -q 'error:' $log && ! grep -q 'need to copy' $log; then put_back; fi
exit 1
