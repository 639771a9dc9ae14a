"""Archives a WAL file for pgbackrest-push.sh, called with its path.

The primary archives. A replica keeps each file until the repository has it, so that it can archive what a lost primary
had not.
"""
import glob
import os
import sys
import time

import unordered
from repository import NOTES, Failure, newest_wal, note, own_stanza, pgbackrest, read, stanzas, wal_files

DUPLICATE = 45
NO_STANZA = (55, 103)
PATIENCE = 50
PATIENCE_IN_SHUTDOWN = 4
SILENCE = 30
BACKLOG = 3
PARALLEL_SECONDS = 10

path = sys.argv[1]
name = os.path.basename(path)
started = time.monotonic()


def replica():
    return os.path.exists("standby.signal")


def stopping():
    return "\nstopping" in read("postmaster.pid")


def yield_to_shutdown():
    """Postgres waits for this script, and a store that is down must not hold up a switchover."""
    if stopping() and (replica() or time.monotonic() - started > PATIENCE_IN_SHUTDOWN):
        sys.exit(1)


def while_pushing():
    """pgBackRest tries a store that is away for two minutes before it says so."""
    yield_to_shutdown()
    if time.monotonic() - started > SILENCE and not replica() and not read(NOTES + "refusal"):
        note("refusal", f"timeout after {SILENCE} seconds, and still trying")


def await_primary(stanza):
    """False if it falls to this instance: it was promoted, or the primary, being newer, never had the file."""
    known = "archived" + stanza
    pause = 1
    newest = ""
    while name not in read(NOTES + known):
        if newest > name:
            return False
        for _ in range(pause * 5):
            if not replica():
                return False
            yield_to_shutdown()
            time.sleep(0.2)
        if time.monotonic() - started > PATIENCE:
            raise Failure("the primary has not archived it yet")
        for found in stanzas(stanza, each_second=yield_to_shutdown):
            if (newest := newest_wal(found)) >= name:
                note(known, " ".join(wal_files(found, name[:16], each_second=yield_to_shutdown)))
        pause = min(2 * pause, 10)
    return True


def superseded():
    """The old primary's copy of a file may differ from a replica's in the unused part at its end."""
    timelines = [int(file[:8], 16) for file in os.listdir("pg_wal") if file.endswith(".history")]
    return int(name[:8], 16) < max(timelines, default=1)


def backlog() -> int:
    return len(glob.glob("pg_wal/archive_status/" + "?" * 24 + ".ready"))


def told(stanza: str) -> tuple[str, float]:
    """The repository's mark and its time. One from another timeline is not known, as another primary may have changed it."""
    fields = read(NOTES + "told" + stanza).split()
    return (fields[1], float(fields[2])) if fields[:1] == [name[:8]] else ("", 0)


def tell(stanza: str, first: str) -> None:
    note("told" + stanza, "")
    unordered.mark(stanza, first, while_pushing)
    note("told" + stanza, f"{name[:8]} {first} {time.time()}")


def in_parallel(stanza):
    """Whether to push all waiting files at once. That goes on until none waits, and the mark follows it."""
    first, since = told(stanza)
    begun = first not in ("", unordered.NONE)
    if not begun and backlog() < BACKLOG:
        return False
    if not begun or time.time() - since >= PARALLEL_SECONDS:
        tell(stanza, name)
    return True


def send(stanza):
    leads = not replica() and "." not in name
    pgbackrest(stanza, "--archive-async" if leads and in_parallel(stanza) else "--no-archive-async", "archive-push", path,
               each_second=while_pushing)
    if leads and told(stanza)[0] != unordered.NONE and backlog() <= 1:
        tell(stanza, unordered.NONE)


def push(stanza):
    try:
        send(stanza)
    except Failure as failure:
        if failure.code in NO_STANZA and "FileMissingError" in str(failure) and not replica():
            pgbackrest(stanza, "stanza-create", each_second=while_pushing)
            send(stanza)
        elif failure.code != DUPLICATE or not superseded():
            raise


try:
    own = own_stanza()
    if "." in name or not replica() or not await_primary(own):
        push(own)
    note("refusal", "")
except Failure as failure:
    if not replica():
        note("refusal", str(failure))
    sys.exit(f"{name} is kept: " + " ".join(str(failure).split()))
