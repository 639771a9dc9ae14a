"""Gives a standby its data, from the source's repository if that has a backup, and else from the source itself."""
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from recovery import Recovery, Unfinished
from repository import Failure
from standby_source import CONFIG, SERVICE, WORK, Archive, ask, look_at_server, read_order
from view import SCRIPTS
from wire import Row

PAUSE_SECONDS = 10
LONGEST_PAUSE = 600

# Runs pg_basebackup with a connection, options and an application name.
Copy = Callable[[str, list[str], str], None]


def other_version(major: str) -> str:
    same = f"(PostgreSQL) {major}." in subprocess.check_output(["postgres", "-V"], text=True)
    return "" if same else f"the source runs PostgreSQL {major}; set spec.image to an image of that version"


def from_repository(folder: Path, tell: Callable[[str], None]) -> str:
    """Returns why it has not begun."""
    sighting = Archive().look()
    lines = [it for it in sighting.lines if it.stanza and it.stanza["backup"]]
    if not lines:
        return sighting.error or "the repository has no backup under spec.standby.repository.path"
    line = max(lines, key=lambda it: (it.written, it.timeline))
    assert line.stanza
    if other := other_version(line.stanza["db"][-1]["version"]):
        return other
    recovery = Recovery(folder, CONFIG, line.stanza, line.stanza["backup"][-1], tell=tell)
    recovery.copy("standby")
    subprocess.run(["bash", SCRIPTS / "wal-move.sh", folder], check=True)
    recovery.catch_up()
    return ""


def from_server(order: Row, copy: Copy, tell: Callable[[str], None]) -> str:
    sighting = look_at_server(order["slot"])
    if sighting.error:
        return sighting.error
    if other := other_version(ask("SHOW server_version").stdout.partition(".")[0]):
        return other
    tell("copying the source")
    copy(SERVICE, ["--wal-method=stream", *["--slot=" + order["slot"]] * bool(order["slot"])], "hugepg-standby")
    return ""


def fill(folder: Path, copy: Copy, tell: Callable[[str], None]) -> None:
    """It tries until it succeeds, since Patroni would exit on a failure. Only a copy that began lengthens the pause."""
    pause = PAUSE_SECONDS
    while True:
        order, cause = read_order(), "its settings have yet to arrive"
        try:
            if order.get("archived") and not (cause := from_repository(folder, tell)):
                return
            if order.get("login") and (WORK / "password").exists() and not (cause := from_server(order, copy, tell)):
                return
        except (Failure, Unfinished, subprocess.SubprocessError) as error:
            cause = str(error) if not isinstance(error, subprocess.SubprocessError) else "the copy failed; see its log"
            pause = min(LONGEST_PAUSE, 2 * pause)
        tell("waiting to copy its source: " + re.sub(r"\s+", " ", cause).rstrip("."))
        time.sleep(pause)
