"""The file `alive` in a primary's stanza. An idle database archives nothing, and must not be taken for a lost one.

A standby also learns from it which settings to make room for, and where the timeline began.
"""
import json
import os
import re
import subprocess
import time
from pathlib import Path

from view import DATA, read, write
from wire import Row, Session

STANZA = Path("/etc/hugepg/backup/stanza")
CONFIG = STANZA.with_name("pgbackrest.conf")
NOTES = Path("/tmp/backup")
ALIVE_SECONDS = 30


def push(stanza: str, config: str, sign: Row, folder: Path = NOTES) -> subprocess.Popen[bytes]:
    folder.mkdir(exist_ok=True)
    write(folder / "alive", json.dumps(sign).encode())
    with open(os.memfd_create("config"), "w") as file:
        print(config, file=file, flush=True)
        return subprocess.Popen(["pgbackrest", "--config=/dev/stdin", "--stanza=" + stanza, "--no-archive-async",
                                 "archive-push", folder / "alive"],
                                stdin=file, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def last_sign() -> Row:
    """It tells standbys that the silence to come is no loss."""
    return {**json.loads(read(NOTES / "alive") or "{}"), "stopped": True}


class LifeSigns:
    def __init__(self) -> None:
        self.pushing: subprocess.Popen[bytes] | None = None
        self.pushed = -float("inf")
        self.stanza = self.config = self.notice = ""
        self.grown = False

    @property
    def busy(self) -> bool:
        return self.pushing is not None and self.pushing.poll() is None

    def leave_all_but(self, stanza: str) -> None:
        """With the settings of the last sign, as the spec has none for that repository any more."""
        if self.stanza not in ("", stanza):
            if self.pushing:
                self.pushing.kill()
            push(self.stanza, self.config, last_sign(), NOTES / "left")
            self.stanza = ""

    def show(self, stanza: str, notice: str, session: Session) -> None:
        if self.busy or (time.monotonic() - self.pushed < ALIVE_SECONDS and notice == self.notice):
            return
        settings = session.rows("select name, setting from pg_settings where name like 'max\\_%'")
        present = {it["name"]: it["setting"] for it in settings}
        capacity = present | dict(re.findall(r"(\w+)=(\d+)", notice))
        # A pod that begins to lead under a notice has grown. It may restart with those settings on the same timeline.
        self.grown = self.pushing is None or (self.grown and notice == self.notice)
        history = {int(it.stem, 16): read(it) for it in sorted(DATA.glob("pg_wal/*.history"))[-1:]}
        self.stanza, self.config, self.notice, self.pushed = stanza, read(CONFIG), notice, time.monotonic()
        self.pushing = push(stanza, self.config, {
            "present": capacity if self.grown else present, "capacity": capacity, "history": history})


# instance.sh runs this after a primary's orderly stop.
if __name__ == "__main__":
    push(read(STANZA), read(CONFIG), last_sign()).wait()
