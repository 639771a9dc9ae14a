#!/bin/sh
# Starts Postgres as the audited products do: settings in an included file, and a secret beside them.
# Each argument is a line of that file.
set -eu
if [ "$(id -u)" = 0 ]; then
  as='setpriv --reuid=999 --regid=999 --clear-groups'
fi
${as:-} initdb -D /tmp/data --no-sync --set huge_pages=off >/dev/null
mkdir /tmp/data/conf.d
echo "include_dir = 'conf.d'" >>/tmp/data/postgresql.conf
printf '%s\n' "primary_conninfo = 'password=hunter2'" "$@" >/tmp/data/conf.d/custom.conf
exec ${as:-} postgres -D /tmp/data --cluster_name=hunter2 --max_connections=50 -h '*' -k /tmp
