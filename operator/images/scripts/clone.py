"""Patroni's way to create a replica, called with --connstring. Only a whole copy is moved to PGDATA.

Patroni calls it only while there is a leader, or for a standby, and again at once if it fails.
"""
import os
import re
import shutil
import subprocess
import sys
import time

import backup_copy
from view import COPYING, DATA, NOTES, POD, read, slot_of, write
from wire import REMOTE_OPTIONS, get_in, literal

STAGING = DATA.with_suffix(".copying")
# What a rewind that failed has left. Until now there may have been no other copy.
REWINDING = DATA.with_suffix(".rewinding")
FAILURES = NOTES / "failed-copies"
LONGEST_PAUSE = 600


def pause(failures: int) -> None:
    """Each attempt costs the primary a checkpoint and a read of all its data. A volume that grows ends the pause."""
    seconds = min(LONGEST_PAUSE, 5 * 2 ** (failures - 1))
    print(f"hugepg: {failures} copies have failed; the next starts in {seconds} s", file=sys.stderr, flush=True)
    size = shutil.disk_usage(DATA.parent).total
    for _ in range(seconds):
        if shutil.disk_usage(DATA.parent).total == size:
            time.sleep(1)


def wal_options(host: str, failures: int) -> list[str]:
    with get_in(host) as primary:
        facts = primary.row(f"""
            select current_setting('archive_command') <> 'true'
                       and last_archived_time > coalesce(last_failed_time, 'epoch') as archiving,
                   exists (select from pg_replication_slots where slot_name = {literal(slot_of(POD))}
                           and not active and invalidation_reason is null) as slot
            from pg_stat_archiver""")
    if failures % 2 and facts["archiving"]:
        # The WAL of a long copy may not fit beside it. The archive hands it over as it is replayed.
        return ["--wal-method=none"]
    # On its own slot, the primary keeps the WAL from where the copy ends.
    return ["--wal-method=stream"] + ["--slot=" + slot_of(POD)] * facts["slot"]


def tell(words: str) -> None:
    write(COPYING, words.encode())


def clear() -> None:
    for folder in filter(None, [str(STAGING), os.environ.get("HUGEPG_WAL")]):
        shutil.rmtree(folder, ignore_errors=True)


def copy(connection: str, options: list[str], name: str) -> None:
    clear()
    if wal := os.environ.get("HUGEPG_WAL"):
        options.append("--waldir=" + wal)
    # A disk that is busy with the copy may keep the WAL's receiver from answering for a while.
    settings = REMOTE_OPTIONS + " -c wal_sender_timeout=5min"
    environment = {**os.environ, "PGAPPNAME": name, "PGOPTIONS": settings}
    keepalives = " keepalives_idle=10 keepalives_interval=5 keepalives_count=4"
    command = ["pg_basebackup", f"--pgdata={STAGING}", "--dbname=" + connection + keepalives, "--checkpoint=fast",
               "--no-manifest", *options]
    subprocess.run(command, env=environment, check=True)


def from_leader(connection: str, host: str) -> None:
    failures = int(read(FAILURES) or 0)
    shutil.rmtree(STAGING, ignore_errors=True)
    if failures:
        pause(failures)
    options = wal_options(host, failures)
    shutil.rmtree(REWINDING, ignore_errors=True)
    write(FAILURES, str(failures + 1).encode())
    clear()
    if failures or not backup_copy.fill(host, STAGING, tell):
        tell("")
        copy(connection, options, "copy of " + POD)


def main() -> None:
    connection = next((it.partition("=")[2] for it in sys.argv if it.startswith("--connstring=")), "")
    NOTES.mkdir(exist_ok=True)
    if host := re.search(r"\bhost=([^ /]+)", connection):
        from_leader(connection, host[1])
    else:
        # Only a standby has this script.
        import standby_copy

        shutil.rmtree(REWINDING, ignore_errors=True)
        standby_copy.fill(STAGING, copy, tell)
    STAGING.replace(DATA)
    subprocess.run(["sync", DATA.parent], check=True)
    tell("")
    FAILURES.unlink(missing_ok=True)


try:
    main()
except (OSError, subprocess.CalledProcessError) as error:
    sys.exit(f"hugepg: error: the copy failed: {error if isinstance(error, OSError) else 'see above'}")
