#!/usr/bin/env bash
# Runs pgbench's default script with no limit on its rate. A client that loses its session rejoins in the next run.
while true; do
  pgbench --no-vacuum --protocol=prepared --client=8 --time=20 "$CONNECTION" || sleep 1
done
