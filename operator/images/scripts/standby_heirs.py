"""How a source that hands over by repository alone learns who its standby is, and how several settle who inherits.

Both are marks in the standby's own path. A mark is an empty stanza, as no public command of pgBackRest writes a file.
"""
import json
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from repository import FILES, Failure, pgbackrest
from standby_own import Own
from standby_source import CONFIG, SILENCE_SECONDS, Line, wait_for_store
from view import DATA, read
from wire import Row

OWN_CONFIG = Path(FILES, "standby-heirs.conf")
OWN = f"--config={OWN_CONFIG}"
RETRY_SECONDS = 15
NO_HEIR = ("No standby of this database has left its mark in that path, unless it has been a primary since and did not"
           " hand over there. Give the path that is in the standby's spec.backup, and check that the standby is"
           " Following and can write there. Or name it with a sourceSecret.")
FORMER_PRIMARY = ("The source is a former primary, or was restored from the backup of one, and does not follow this"
                  " cluster so far. To keep the writes here, remove spec.standby. To stop them and keep the data, put"
                  " hibernate: true in its place.")
SILENT_PRIMARY = ("The stanza {} in that path is another primary's, which is silent and may come back. Start that"
                  " cluster; or, if it is gone, name the standby with a sourceSecret or give it a path of its own.")


def run(config: str, *arguments: str) -> str:
    return str(pgbackrest(config, *arguments, each_second=partial(wait_for_store, time.monotonic())))


def marks(config: str, folder: str, kind: str) -> set[str]:
    listed = json.loads(run(config, "--output=json", "repo-ls", folder))
    return {name.removeprefix(kind) for name in listed if name.startswith(kind)}


def mark(kind: str, name: str) -> set[str]:
    """Returns all clusters with such a mark. As each writes before it lists, at most one finds itself alone."""
    if name not in marks(OWN, "archive", kind):
        run(OWN, f"--stanza={kind}{name}", f"--pg1-path={DATA}", "--no-online", "stanza-create")
    return marks(OWN, "archive", kind) | {name}


def heirs_at_source(own: Own, lines: list[Line], order: Row) -> Row:
    """Where one standby is a primary already, no other may inherit. One that is silent may only be hibernated."""
    primaries = [it for it in lines if it.system == own.system and not it.handed_over]
    if running := [it for it in primaries if time.time() - it.written < SILENCE_SECONDS and not it.stopped]:
        return {"trouble": FORMER_PRIMARY} if all(it.precedence < order["precedence"] for it in running) else {}
    # A mark stays when its standby is promoted, and a former primary leaves one even if it has forked.
    latest = {it.writer: it for it in sorted(lines, key=lambda it: it.written)}
    unfit = {order["cluster"], *(name for name, it in latest.items() if not own.continues(it.handed_over))}
    standbys = marks(CONFIG, "hugepg-heirs/archive", f"standby-{own.system}-") - unfit
    for line in primaries:
        if line.stanza and (line.precedence > order["precedence"] or (standbys and not own.succeeds(line))):
            return {"trouble": SILENT_PRIMARY.format(line.stanza["name"])}
    return {"standbys": sorted(standbys)} if standbys else {"trouble": NO_HEIR}


class Heir:
    def __init__(self, name: str) -> None:
        self.name = name
        self.enlisted = ""
        self.tried = -float("inf")
        self.claims: dict[str, int] = {}

    def enlist(self, system: str) -> None:
        """In a thread, as a store that is away must not hold up the reports."""
        config = read(OWN_CONFIG)

        def write() -> None:
            with suppress(Failure, OSError, ValueError):
                mark(f"standby-{system}-", self.name)
                self.enlisted = config
            self.tried = time.monotonic()

        if config and config != self.enlisted and time.monotonic() - self.tried > RETRY_SECONDS:
            self.tried = float("inf")
            threading.Thread(target=write, daemon=True).start()

    def claim(self, system: str, timeline: int, heirs: set[str]) -> Row:
        """Only in a path that has the mark of every heir: in another, it would find itself alone."""
        kind = f"claim-{system}-{timeline}-"
        try:
            if kind not in self.claims and not heirs <= marks(OWN, "archive", f"standby-{system}-"):
                return {"trouble": "Its spec.backup no longer has that path."}
            self.claims[kind] = self.claims.get(kind) or len(mark(kind, self.name))
        except Failure as failure:
            return {"trouble": f"Its own repository cannot be written to: {failure}"}
        return {"claims": self.claims[kind]}
