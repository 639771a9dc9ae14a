"""Lists the primary's hot blocks for its replicas: whole, and as the difference from the list before.

With --all, every block that has been used counts as hot.
"""
import fcntl
import os
import sys

from blockset import differing, fork_of, store, stored
from pool import Pool
from view import read, write
from warming import LATEST, OFFERED, SESSION
from wire import get_in

INIT_FORK = 3


def main() -> None:
    OFFERED.mkdir(parents=True, exist_ok=True)
    fcntl.flock(os.open(OFFERED, os.O_RDONLY), fcntl.LOCK_EX)
    earlier = read(LATEST).partition(" ")[0]
    name = os.urandom(8).hex()
    with get_in(name=SESSION, patience=60) as session:
        pool = Pool(session)
        # Shared catalogs belong to database 0.
        databases = {0, *(row["oid"] for row in session.rows(
            "select oid::int8 from pg_database where datallowconn and not datistemplate and datconnlimit <> -2"))}
        # Where blocks compete for buffers, one that was read only once is on its way out.
        least_usage = 2 if "--all" not in sys.argv and pool.nearly_full() else 1
        store(OFFERED / name, (
            (key, bits) for key, bits in pool.blocks(least_usage)
            if fork_of(key).database in databases and fork_of(key).number < INIT_FORK))
    if earlier:
        store(OFFERED / f"{name}.difference", differing(stored(OFFERED / earlier), stored(OFFERED / name)))
    write(LATEST, f"{name} {earlier}".encode())
    for file in OFFERED.iterdir():
        # A replica may still be reading the earlier one.
        if file != LATEST and file.stem not in (name, earlier):
            file.unlink()


main()
