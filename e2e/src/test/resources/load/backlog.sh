#!/usr/bin/env bash
# Prints how many WAL files wait to be archived on the primary, every two seconds.
while true; do
  psql -XAtc "select count(*) from pg_ls_archive_statusdir() where name like '%.ready' having not pg_is_in_recovery()" \
    "$CONNECTION" 2>/dev/null
  sleep 2
done
