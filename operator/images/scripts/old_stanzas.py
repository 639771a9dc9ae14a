"""The stanzas that earlier clusters of this name, or this one before a change, have left in its path."""
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress

from repository import FILES, NOTES, Failure, error_in, info, note, pgbackrest, read
from wire import Row

MOST = 20
# The last push to one stanza may end after the first to the next has begun.
OVERLAP_SECONDS = 60

Tick = Callable[[], None]


def entries(path: str, tick: Tick) -> Row:
    listed = json.loads(pgbackrest("--output=json", "repo-ls", path, each_second=tick))
    return {name: it for name, it in listed.items() if name != "."}


def measure(path: str, known: Row, tick: Tick) -> tuple[int, int]:
    """Its bytes, and its last write. There may be a million files, so a folder of WAL that is whole is listed once."""
    listed = entries(path, tick)
    size = sum(it.get("size", 0) for it in listed.values())
    last = max([0, *(it.get("time", 0) for it in listed.values())])
    folders = sorted(name for name, it in listed.items() if it["type"] == "path")
    for name in folders:
        inner = known.get(f"{path}/{name}") or measure(f"{path}/{name}", known, tick)
        if re.fullmatch("[0-9A-F]{16}", name) and name != folders[-1]:
            known[f"{path}/{name}"] = inner
        size, last = size + inner[0], max(last, inner[1])
    return size, last


def describe(stanza: Row, tick: Tick) -> Row:
    name = stanza["name"]
    known = json.loads(read(NOTES + "old-" + name) or "{}")
    size, last = measure("archive/" + name, known, tick)
    note("old-" + name, json.dumps(known))
    # One whose removal was cut short has lost its list of backups.
    backups = sum(it["info"]["repository"]["delta"] for it in stanza["backup"]) if stanza["db"] else measure(
        "backup/" + name, {}, tick)[0]
    return {"name": name, "bytes": size + backups, "lastWrite": last}


def survey(own: Row, each_second: Tick = lambda: None) -> list[Row]:
    """The oldest first. One that cannot be read is left out."""
    pattern = re.escape(own["name"].rsplit("-", 2)[0]) + r"-\d{8}-[0-9a-z]+"
    found = []
    with suppress(Failure):
        for stanza in info(each_second=each_second):
            if stanza["name"] != own["name"] and re.fullmatch(pattern, stanza["name"]) and not error_in(stanza):
                facts = describe(stanza, each_second)
                began = entries("archive/" + own["name"], each_second).get("archive.info", {}).get("time", 0)
                found.append(facts | {
                    "endedBefore": facts["lastWrite"] <= began + OVERLAP_SECONDS,
                    "sameDatabase": any(it["system-id"] == own["db"][-1]["system-id"] for it in stanza["db"]),
                    "writer": "".join((it.get("annotation") or {}).get("cluster", "") for it in stanza["backup"][-1:])})
    # Some stores keep the empty folders of one that was removed.
    return [it for it in found if it["bytes"]][:MOST]


def remove(name: str, last_write: int) -> None:
    """Unless it has been written to since the operator's decision, if only with its primary's sign of life."""
    (stanza,) = info("--stanza=" + name)
    if name != read(FILES + "stanza") and describe(stanza, lambda: None)["lastWrite"] == last_write:
        pgbackrest("--stanza=" + name, "stop")
        note("old-" + name, "")
        pgbackrest("--stanza=" + name, "--pg1-path=" + os.environ["PGDATA"], "--force", "stanza-delete")
