"""Finds WAL that the archive lacks, on the way from a stanza's backups to the present timeline."""
import json
import os
import time
from collections.abc import Callable
from pathlib import Path

from repository import NOTES, newest_wal, note, read, wal_files
from wire import Row, lsn, position, wal_file

WAL = Path(os.environ["PGDATA"]) / "pg_wal"
NO_HOLE = -1
# Weeks of a busy database's WAL take long to list, so what lies before the last backup gets this share of the time.
SHARE = 0.01


def timelines() -> list[tuple[int, int]]:
    """Each timeline of this server's history, the newest first, with the position of its first file."""
    history = max(WAL.glob("*.history"), default=None)
    if history is None:
        return [(1, 0)]
    ends = [line.split()[:2] for line in history.read_text().splitlines() if line[:1].isdigit()]
    numbers = [int(number) for number, _ in ends] + [int(history.stem, 16)]
    starts = [0] + [lsn(end) >> 24 for _, end in ends]
    return list(zip(numbers, starts, strict=True))[::-1]


def last_missing(stanza: Row, start: int, end: int, each_second: Callable[[], None]) -> int:
    history = timelines()
    folder, present = "", set[str]()
    for wanted in reversed(range(start, end)):
        timeline = next(number for number, first in history if first <= wanted)
        name = wal_file(timeline, wanted << 24)
        if name[:16] != folder:
            folder = name[:16]
            present = set(wal_files(stanza, folder, each_second=each_second))
        if name not in present:
            return wanted
    return NO_HOLE


def newest_hole(stanza: Row, each_second: Callable[[], None] = lambda: None) -> int:
    """Its position. Only a backup that starts after it can be rolled forward to the present."""
    first, last = (position(stanza["backup"][index]["archive"]["start"]) for index in (0, -1))
    if not newest_wal(stanza):
        return last
    # Files that are being pushed in parallel arrive in any order.
    waiting = [position(file.name) for file in (WAL / "archive_status").glob("?" * 24 + ".ready")]
    hole = last_missing(stanza, last, min([position(newest_wal(stanza)), *waiting]), each_second)
    if hole != NO_HOLE:
        return hole
    subject = f"{stanza['name']} {first} {last}"
    known = json.loads(read(NOTES + "holes") or "{}")
    if known.get("of") != subject or time.time() > known["until"]:
        began = time.time()
        hole = last_missing(stanza, first, last, each_second)
        known = {"of": subject, "hole": hole, "until": began + (time.time() - began) / SHARE}
        note("holes", json.dumps(known))
    return int(known["hole"])
