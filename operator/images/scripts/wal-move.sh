#!/usr/bin/env bash
# Moves the WAL of a stopped data directory to HUGEPG_WAL, if that is set. It can be cut short at any point and run again:
# the old folder is renamed only once the copy is durable, and that rename is what decides.
set -eu
wal=$1/pg_wal target=/var/lib/postgresql/wal/pg_wal

if [[ ${HUGEPG_WAL:-} && -d $wal && ! -L $wal ]]; then
  echo "hugepg: moving the WAL to its own volume" >&2
  rm -rf $target
  if ! cp -a "$wal" $target; then
    rm -rf $target
    echo "hugepg: the WAL stays where it is; raise spec.walStorage.size if it did not fit" >&2
    exit 1
  fi
  sync -f $target
  mv -T "$wal" "$wal.moved"
fi

if [[ -d $wal.moved ]]; then
  ln -sfT $target "$wal"
  sync -f "$1"
  rm -rf "$wal.moved"
fi
