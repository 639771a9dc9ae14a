#!/usr/bin/env bash
# Archives one backlog twice: file by file into the path BASELINE, then by waking the stopped process ARCHIVER.
# Prints the number of files, and the microseconds that each way took.
set -euo pipefail
cd "$PGDATA"

now() { echo "${EPOCHREALTIME/[.,]/}"; }

# stored OPTION...: fails unless that repository has the whole backlog.
stored() {
  local listing file
  listing=$(pgbackrest "$@" --recurse repo-ls "archive/$STANZA")
  for file in "${files[@]}"; do
    [[ $listing == *"/$file-"* ]] || { echo "$file is not in the repository $*" >&2; exit 1; }
  done
}

mapfile -t files < <(cd pg_wal/archive_status && printf '%s\n' *.ready | grep -oP '^[0-9A-F]{24}(?=\.ready$)')
baseline=("--stanza=$STANZA" "--repo1-path=$BASELINE" --lock-path=/tmp/baseline --log-level-console=off)
pgbackrest "${baseline[@]}" stanza-create

start=$(now)
for file in "${files[@]}"; do
  python3 -B -c 'import subprocess, sys; subprocess.run(sys.argv[1:], check=True)' \
    pgbackrest "${baseline[@]}" --no-archive-async --compress-level=3 archive-push "pg_wal/$file"
done
synchronous=$(($(now) - start))

start=$(now)
kill -CONT "$ARCHIVER"
for file in "${files[@]}"; do
  while [[ -e pg_wal/archive_status/$file.ready ]]; do sleep 0.05; done
done
own=$(($(now) - start))

stored "--repo1-path=$BASELINE"
stored
echo "${#files[@]} $synchronous $own"
