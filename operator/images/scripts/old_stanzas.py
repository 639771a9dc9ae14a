"""The stanzas that earlier clusters of this name, or this one before a change, have left in its path."""
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress

from repository import FILES, NOTES, Failure, error_in, info, newest_wal, note, pgbackrest, read
from wire import Row

MOST = 20


def describe(stanza: Row, each_second: Callable[[], None]) -> Row:
    """Listing every file is slow, so the answer is kept until the stanza changes."""
    version = f"{len(stanza['backup'])} {newest_wal(stanza)}"
    known: Row = json.loads(read(NOTES + "old-" + stanza["name"]) or "{}")
    if known.get("version") != version:
        files = json.loads(pgbackrest("--output=json", "--recurse", "repo-ls", "archive/" + stanza["name"],
                                      each_second=each_second)).values()
        known = {"version": version, "name": stanza["name"],
                 "lastWrite": max([0, *(it.get("time", 0) for it in files)]),
                 "bytes": sum(it.get("size", 0) for it in files)
                 + sum(it["info"]["repository"]["delta"] for it in stanza["backup"])}
        note("old-" + stanza["name"], json.dumps(known))
    return known


def survey(own: Row, each_second: Callable[[], None] = lambda: None) -> list[Row]:
    """The oldest first. One that cannot be read is left out."""
    pattern = re.escape(own["name"].rsplit("-", 2)[0]) + r"-\d{8}-[0-9a-z]+"
    found = []
    with suppress(Failure):
        for stanza in info(each_second=each_second):
            if stanza["name"] != own["name"] and re.fullmatch(pattern, stanza["name"]) and not error_in(stanza):
                found.append(describe(stanza, each_second) | {
                    "sameDatabase": any(it["system-id"] == own["db"][-1]["system-id"] for it in stanza["db"]),
                    "writer": "".join((it.get("annotation") or {}).get("cluster", "") for it in stanza["backup"][-1:])})
    # Some stores keep the empty folders of one that was removed.
    return [it for it in found if it["bytes"]][:MOST]


def remove(name: str, last_write: int) -> None:
    """Unless it has been written to since the operator's decision, if only with its primary's sign of life."""
    (stanza,) = info("--stanza=" + name)
    note("old-" + name, "")
    if name != read(FILES + "stanza") and describe(stanza, lambda: None)["lastWrite"] == last_write:
        pgbackrest("--stanza=" + name, "stop")
        pgbackrest("--stanza=" + name, "--pg1-path=" + os.environ["PGDATA"], "--force", "stanza-delete")
