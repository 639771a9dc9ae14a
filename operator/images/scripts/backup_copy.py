"""Fills a new replica from the repository, if that is quicker than a copy of the primary."""
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from progress import used_bytes
from recovery import Recovery, Unfinished, capacity, control
from repository import FILES, Failure, own_stanza, read, stanzas
from view import SCRIPTS
from wire import Row, Session, get_in, literal, position

# The primary copies less than this in a few seconds.
LEAST_BYTES = 256 << 20
# What cannot be measured beforehand: the primary's checkpoint, and the rate of replay.
CHECKPOINT_SECONDS = 10
REPLAY_BYTES_A_SECOND = 64 << 20
SAMPLE_SECONDS = 2
TRIAL_SECONDS = 20
PIECE = 4 << 20
FACTS = """
select (select sum(pg_database_size(oid))::int8 from pg_database) as bytes,
       pg_walfile_name(pg_current_wal_lsn()) as wal,
       (select json_object_agg(name, setting) from pg_settings where name like 'max\\_%') as settings
"""
LARGE_FILES = """
select path || '/' || name as path, size from (select 'base/' || oid as path from pg_database) as folders,
    pg_ls_dir(path, true, false) as name, pg_stat_file(path || '/' || name, true)
where size > 0 order by size desc limit 100
"""


class Slower(Exception):
    """The primary is the better source."""


def sending_rate(primary: Session) -> float:
    """In bytes a second, from its disk and over the same network as a copy."""
    files = primary.rows(LARGE_FILES)
    began, sent = time.monotonic(), 0
    for path, start in ((it["path"], start) for it in files for start in range(0, it["size"], PIECE)):
        sent += len(primary.fetch(f"pg_read_binary_file({literal(path)}, {start}, {PIECE}, true)"))
        if time.monotonic() - began > SAMPLE_SECONDS:
            break
    return sent / (time.monotonic() - began)


def restore(facts: Row, rival_seconds: float, folder: Path, tell: Callable[[str], None]) -> None:
    began = time.monotonic()

    def while_listing() -> None:
        if time.monotonic() - began > TRIAL_SECONDS:
            raise Slower("the repository does not answer")

    stanza = next((it for it in stanzas(own_stanza(), each_second=while_listing) if it["backup"]), None)
    if stanza is None:
        raise Slower("there is no backup yet")
    backup = stanza["backup"][-1]
    replaying = ((position(facts["wal"]) - position(backup["archive"]["start"])) << 24) / REPLAY_BYTES_A_SECOND
    if replaying > rival_seconds:
        raise Slower("too much WAL follows the last backup")
    judged = False

    def judge() -> None:
        nonlocal judged
        if not judged and (spent := time.monotonic() - began) > TRIAL_SECONDS:
            judged = True
            if spent * (backup["info"]["size"] / max(1, used_bytes(str(folder))) - 1) + replaying > rival_seconds:
                raise Slower("the repository is slower")

    recovery = Recovery(folder, f"--config={FILES}pgbackrest.conf", stanza, backup, tell=tell)
    recovery.copy("standby", judge)
    subprocess.run(["bash", SCRIPTS / "wal-move.sh", folder], check=True)
    recovery.catch_up(str(int(facts["wal"][:8], 16)))
    if any(value > int(facts["settings"][name]) for name, value in capacity(control(folder)).items()):
        raise Slower("the archive ends with larger settings than this pod has room for")


def fill(host: str, folder: Path, tell: Callable[[str], None]) -> bool:
    """Returns whether the folder now holds a replica."""
    if not read(FILES + "stanza"):
        return False
    try:
        with get_in(host, patience=60) as primary:
            facts = primary.row(FACTS)
            if facts["bytes"] < LEAST_BYTES:
                return False
            rival_seconds = CHECKPOINT_SECONDS + facts["bytes"] / sending_rate(primary)
        restore(facts, rival_seconds, folder, tell)
    except (Slower, Failure, Unfinished, OSError, subprocess.CalledProcessError) as cause:
        print("hugepg: copying the primary, as", cause, file=sys.stderr, flush=True)
        return False
    print("hugepg: this replica was built from the repository", file=sys.stderr, flush=True)
    return True
