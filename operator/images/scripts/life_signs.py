"""The file `alive` in a primary's stanza. An idle database archives nothing, and must not be taken for a lost one.

A standby also learns from it which settings to make room for, and where the timeline began.
"""
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

import repository
from view import DATA, read, write
from wire import Row, Session

FILES, NOTES = Path(repository.FILES), Path(repository.NOTES)
STANZA, CONFIG = FILES / "stanza", FILES / "pgbackrest.conf"
ALIVE_SECONDS = 30


def push(stanza: str, sign: Row, folder: Path = NOTES, *wrapper: str) -> subprocess.Popen[bytes]:
    write(folder / "alive", json.dumps(sign).encode())
    command = ["pgbackrest", "--stanza=" + stanza, "--no-archive-async", "archive-push", str(folder / "alive")]
    return subprocess.Popen([*wrapper, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def settings_files() -> dict[str, str]:
    """pgBackRest's configuration, and the authority or key that it names."""
    config = read(CONFIG)
    return {CONFIG.name: config, **{it: read(FILES / it) for it in re.findall(rf"(?m)={FILES}/([\w.]+)$", config)}}


def last_sign() -> Row:
    """It tells standbys that the silence to come is no loss."""
    return {**json.loads(read(NOTES / "alive") or "{}"), "stopped": True}


class LifeSigns:
    def __init__(self) -> None:
        self.pushing: subprocess.Popen[bytes] | None = None
        self.pushed = -float("inf")
        self.stanza = self.notice = ""
        self.files: dict[str, str] = {}
        self.grown = False

    @property
    def busy(self) -> bool:
        return self.pushing is not None and self.pushing.poll() is None

    def leave_all_but(self, stanza: str) -> None:
        """With the settings of the last sign, as the spec has none for that repository any more."""
        if self.stanza not in ("", stanza):
            if self.pushing:
                self.pushing.kill()
            folder = Path(tempfile.mkdtemp(dir=NOTES))
            for name, text in self.files.items():
                write(folder / name, text.replace(f"={FILES}/", f"={folder}/").encode())
            push(self.stanza, last_sign(), folder, "sh", "-c", 'PGBACKREST_CONFIG=$0/pgbackrest.conf "$@"; rm -r "$0"',
                 str(folder))
            self.stanza = ""

    def show(self, stanza: str, notice: str, session: Session) -> None:
        if self.busy or (time.monotonic() - self.pushed < ALIVE_SECONDS and notice == self.notice):
            return
        settings = session.rows("select name, setting from pg_settings where name like 'max\\_%'")
        who = session.row("select current_setting('hugepg.cluster', true) as cluster,"
                          " current_setting('hugepg.precedence', true) as precedence")
        present = {it["name"]: it["setting"] for it in settings}
        capacity = present | dict(re.findall(r"(\w+)=(\d+)", notice))
        # A pod that begins to lead under a notice has grown. It may restart with those settings on the same timeline.
        self.grown = self.pushing is None or (self.grown and notice == self.notice)
        history = {int(it.stem, 16): read(it) for it in sorted(DATA.glob("pg_wal/*.history"))[-1:]}
        self.stanza, self.files, self.notice, self.pushed = stanza, settings_files(), notice, time.monotonic()
        self.pushing = push(stanza, {"present": capacity if self.grown else present, "capacity": capacity,
                                     "history": history, **who})


# instance.sh runs this after a primary's orderly stop.
if __name__ == "__main__":
    push(read(STANZA), last_sign()).wait()
