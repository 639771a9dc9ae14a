"""The init container that upgrades a stopped primary's data. It reports in its pod's annotation.

The new data directory is made beside the old, which stays usable: instance.sh goes back by removing the new one. They
change places only once the operator has given Patroni the new system identifier.
"""
import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pg_upgrade
import unordered
from errands import JUST_UPGRADED
from kubeapi import annotate, call
from pg_upgrade import OLD_FILES, WORK, Failed, control, old
from repository import FILES, Failure, own_stanza, pgbackrest
from view import CLUSTER, DATA, POD, read, write
from wire import lsn

NEW = DATA.with_suffix(".upgrading")
REPLACED = DATA.with_suffix(".replaced")
# The report of an upgrade that is whole.
FINISHED = "hugepg-report"


def tell(report: dict[str, object]) -> None:
    while True:
        with suppress(OSError):
            annotate(POD, "hugepg.io/report", json.dumps({"upgrade": report}))
            return
        time.sleep(1)


def chosen_system() -> str:
    with suppress(OSError):
        return str(call("GET", f"configmaps/{CLUSTER}-config")["metadata"]["annotations"].get("initialize"))
    return ""


def archive_the_rest() -> None:
    """So that the old version's backups restore up to its last commit."""
    waiting = sorted((DATA / "pg_wal/archive_status").glob("*.ready")) if read(Path(FILES, "stanza")) else []
    for mark in waiting:
        try:
            pgbackrest(own_stanza(), "--no-archive-async", "archive-push", str(DATA / "pg_wal" / mark.stem))
            if mark == waiting[-1]:
                unordered.mark(own_stanza(), unordered.NONE)
        except Failure as failure:
            raise Failed(f"The last WAL could not be archived: {failure}") from None
        mark.rename(mark.with_suffix(".done"))


def upgrade() -> dict[str, object]:
    pg_upgrade.prepare()
    DATA.chmod(0o700)
    facts = control(old("pg_controldata"), DATA) if not NEW.exists() else {}
    if facts.get("Database cluster state") != "shut down":
        raise Failed("It was cut short." if NEW.exists() else "The primary did not shut down cleanly.")
    report: dict[str, object] = {"checkpoint": lsn(facts["Latest checkpoint location"])}
    tell(report)
    archive_the_rest()
    pg_upgrade.upgrade(DATA, NEW)
    write(NEW / JUST_UPGRADED.name, read(WORK / "update_extensions.sql").encode(), durable=True)
    report["systemId"] = control("pg_controldata", NEW)["Database system identifier"]
    # pg_upgrade starts the new server once more after its own sync, and without fsync.
    subprocess.run(["sync", "-f", NEW], check=True)
    write(NEW / FINISHED, json.dumps(report).encode(), durable=True)
    return report


def main() -> None:
    major = subprocess.check_output(["postgres", "--version"], text=True).split()[2].split(".")[0]
    if read(DATA / "PG_VERSION").strip() == major:
        return
    try:
        report = json.loads(read(NEW / FINISHED) or "null") or upgrade()
    except Failed as failure:
        report = {"failure": str(failure)}
    tell(report)
    while chosen_system() != report.get("systemId"):
        time.sleep(1 if "failure" in report else 0.1)
    if DATA.exists():
        DATA.rename(REPLACED)
    NEW.rename(DATA)
    subprocess.run(["sync", DATA.parent], check=True)


# As process 1, it would otherwise ignore the signal.
signal.signal(signal.SIGTERM, lambda *_: os._exit(143))
main()
shutil.rmtree(OLD_FILES)
