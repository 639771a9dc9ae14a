"""One round of warming, on a replica: fetches the primary's list of hot blocks, and loads those that it lacks.

With --now SECONDS, before a switchover, the list is made afresh, and the replica loads at full speed,
whatever that displaces.
"""
import fcntl
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from blockset import count, differing, store, stored, without
from loading import Loader, Stopped
from pool import Pool, touch
from view import NOTES, SCRIPTS, postmaster, read, upstream, write
from warming import LATEST, OFFERED, SESSION, WARMTH, read_rate
from wire import Session, get_in, literal

OWN = NOTES / "warming"
HURRY = NOTES / "hurry"
# The operator reads this over SQL: the hot blocks in the buffers, all hot blocks, and whether the time ran out.
RESULT = NOTES / "warmed"
PIECE_BYTES = 1 << 20
# Loading a full pool also displaces hot blocks, which the next pass brings back.
MOST_PASSES = 4
TOLERANCE = 0.01
OWN_READS_PER_SECOND = 500
# By default a whole pool is read in this time.
POOL_SECONDS, LEAST_RATE = 120, 32 << 20


def download(primary: Session, name: str, target: Path) -> None:
    with target.open("wb") as file:
        source = literal(str(OFFERED / name))
        while piece := primary.fetch(f"pg_read_binary_file({source}, {file.tell()}, {PIECE_BYTES})"):
            file.write(piece)


def fetch_list(primary: Session) -> Path:
    latest, _, earlier = primary.fetch(f"pg_read_binary_file({literal(str(LATEST))})").decode().partition(" ")
    wanted, known, fetched = OWN / f"{latest}.hot", OWN / f"{earlier}.hot", OWN / "fetched"
    if not wanted.exists():
        download(primary, f"{latest}.difference" if known.exists() else latest, fetched)
        store(wanted, differing(stored(known) if known.exists() else (), stored(fetched)))
    for file in OWN.glob("*.hot"):
        if file != wanted:
            file.unlink()
    return wanted


def accesses() -> tuple[float, int]:
    """The time, and how many blocks the sessions here have asked for."""
    with get_in(name=SESSION) as session:
        blocks = session.row("select sum(blks_hit + blks_read) as blocks from pg_stat_database")["blocks"]
    return time.monotonic(), blocks


def serves_reads() -> bool:
    """Since the last round ended. Without one, it may."""
    before = read(OWN / "accesses").split()
    now, blocks = accesses()
    return not before or abs(blocks - int(before[1])) > OWN_READS_PER_SECOND * (now - float(before[0]))


class Round:
    def __init__(self, primary: str, seconds: float | None) -> None:
        self.primary = primary
        self.hurried = seconds is not None
        self.deadline = time.monotonic() + (seconds or float("inf"))
        self.rate = LEAST_RATE
        self.held = self.wanted = 0
        self.hindrance: BaseException | None = None

    def pace(self, size: int, seconds: float) -> None:
        """Keeps to the rate, and leaves the disk alone for at least half of the time."""
        if time.monotonic() > self.deadline or (HURRY.exists() and not self.hurried):
            raise Stopped
        if not self.hurried:
            time.sleep(max(size / self.rate - seconds, seconds))

    def run(self) -> None:
        with get_in(self.primary, SESSION, patience=min(600, max(1, self.deadline - time.monotonic()))) as primary:
            if self.hurried:
                primary.run(f"copy (select where false) to program 'python3 -B -S {SCRIPTS}/hotset.py --all'")
            hot = fetch_list(primary)
        sparing = not self.hurried and serves_reads()
        listed, absent, passes = count(stored(hot)), 0, 1 if sparing else MOST_PASSES
        while True:
            with get_in(name=SESSION, patience=60) as session:
                pool = Pool(session)
                store(OWN / "missing", without(stored(hot), pool.blocks(0)))
                databases = {row["oid"]: row["datname"]
                             for row in session.rows("select oid::int8, datname from pg_database")}
            self.held = listed - count(stored(OWN / "missing"))
            self.wanted = max(self.held, listed - absent)
            write(WARMTH, f"{postmaster()} {self.held} {self.wanted}".encode())
            if not passes or self.held >= (1 - TOLERANCE) * min(self.wanted, pool.buffers):
                return
            self.rate = read_rate() or max(LEAST_RATE, pool.buffers * 8192 // POOL_SECONDS)
            # One block more moves Postgres's clock on, so that what the replica no longer reads becomes idle.
            loader = Loader(self.primary, pool.free + pool.idle + 1 if sparing else pool.buffers - self.held, self.pace)
            try:
                loader.load(stored(OWN / "missing"), {0: "postgres", **databases})
                passes = passes - 1 if loader.loaded else 0
            except Stopped as stop:
                passes, self.hindrance = 0, stop.__cause__
            absent = loader.absent


def main() -> None:
    seconds = float(sys.argv[2]) if sys.argv[1:2] == ["--now"] else None
    primary = upstream()
    if primary is None:
        sys.exit("hugepg: there is no primary to warm from")
    round_ = Round(primary, seconds)
    OWN.mkdir(parents=True, exist_ok=True)
    if round_.hurried:
        HURRY.touch()
    fcntl.flock(os.open(OWN, os.O_RDONLY), fcntl.LOCK_EX)
    HURRY.unlink(missing_ok=True)
    if round_.hurried:
        with get_in(name=SESSION, patience=60) as session:
            touch(session)
    try:
        round_.run()
    finally:
        with suppress(OSError):
            write(OWN / "accesses", "{} {}".format(*accesses()).encode())
    if round_.hurried:
        write(RESULT, f"{round_.held} {round_.wanted} {time.monotonic() > round_.deadline}".encode())
    elif round_.hindrance:
        sys.exit(str(round_.hindrance))


main()
