#!/usr/bin/env bash
# Loads ROWS rows in one transaction, rests for PAUSE seconds, and empties the table after every BATCHES of them.
while true; do
  for ((batch = 0; batch < BATCHES; batch++)); do
    psql -Xq -v ON_ERROR_STOP=1 --single-transaction \
      -c "insert into bulk select n, repeat(md5(random()::text), 8) from generate_series(1, $ROWS) n" \
      -c "insert into batches values (clock_timestamp())" "$CONNECTION"
    sleep "$PAUSE"
  done
  psql -Xqc 'truncate bulk' "$CONNECTION"
done
