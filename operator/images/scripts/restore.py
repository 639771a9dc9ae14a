"""The init container of a cluster's first instance. It restores beside PGDATA, and moves only a finished copy there.

In: restore.json and restore.conf; BUFFERS and PREPARED. Out, when it gives up: facts, in the termination message.
"""
import datetime
import json
import math
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import lineage
import space
from recovery import Recovery, Unfinished
from repository import FILES, NOTES, Failure, error_in, info, note, read, stanzas

DATA = os.environ["PGDATA"]
STAGING = DATA + ".restoring"
RESTORED = DATA + ".restored"
CONFIG = "--config=" + NOTES + "restore.conf"
MOST_LISTED = 8
BEGAN = time.monotonic()

report = {"error": "", "stanzas": [], "labels": [], "lastCommit": ""}


def give_up(step, **facts):
    text = json.dumps({**report, "step": step, **facts})
    with open("/dev/termination-log", "w") as file:
        file.write(text)
    sys.exit(text)


def window(stanza):
    return lineage.window(stanza, CONFIG)


def choose_stanza(name):
    found = [it for it in stanzas(CONFIG, "--stanza=" + name) if it["backup"]] if name else []
    present = found or info(CONFIG)
    everything = [it for it in present if it["backup"]]
    errors = {it["name"]: error_in(it) for it in present if error_in(it)}
    if errors and not everything:
        raise Failure(next(iter(errors.values())))
    everything.sort(key=lambda it: it["backup"][-1]["timestamp"]["stop"], reverse=True)
    report["stanzas"] = [window(it) for it in everything[:MOST_LISTED]]
    if errors or len(found if name else everything) != 1:
        give_up("stanza", error=", ".join(list(errors)[:MOST_LISTED]))
    return everything[0]


def choose_backup(stanza, label, target):
    report["labels"] = [backup["label"] for backup in reversed(stanza["backup"])][:MOST_LISTED]
    backups = [backup for backup in stanza["backup"] if label in (None, backup["label"])]
    if not backups:
        give_up("label")
    report["stanzas"][0]["from"] = backups[0]["timestamp"]["stop"]
    if target:
        second = int(datetime.datetime.fromisoformat(target).timestamp())
        backups = [backup for backup in backups if backup["timestamp"]["stop"] < second]
    if not backups:
        give_up("early")
    version = stanza["db"][-1]["version"]
    if not re.search(rf"\(PostgreSQL\) {version}\D", subprocess.check_output(["postgres", "-V"], text=True)):
        give_up("version", error=version)
    return backups[-1]


def restore(order):
    name = order.get("stanza")
    if order.get("found"):
        name = lineage.lost_database(CONFIG)
        if not name:
            print("The repository holds no backup, so the database starts empty.", flush=True)
            with open(RESTORED, "w") as file:
                file.write(order["target"])
            return
    stanza = choose_stanza(name)
    if order.get("checkOwnRepository"):
        lineage.refuse_if_superseded(stanza, CONFIG, "--config=" + FILES + "pgbackrest.conf")
    label, target = order.get("backup"), order.get("time")
    immediate = label and not target
    if target == "latest":
        target = None
    backup = choose_backup(stanza, label, target)
    chosen = backup["label"]
    print(f"Restoring backup {chosen} of {stanza['name']}", flush=True)
    goal = {"recovery_target_time": target} if target else {}
    if immediate:
        goal = {"recovery_target": "immediate", "recovery_target_timeline": "current"}
    space.expect(backup["info"]["size"])
    recovery = Recovery(Path(STAGING), CONFIG, stanza, backup, os.environ["BUFFERS"])
    try:
        recovery.copy("immediate" if immediate else "default")
        recovery.promote(goal, only_known=bool(order.get("drill")))
        recovery.lower_capacity(os.environ["PREPARED"])
    except (Unfinished, Failure) as fault:
        if order.get("drill"):
            # A volume whose class retains it would keep the data.
            shutil.rmtree(STAGING, ignore_errors=True)
        if isinstance(fault, Failure):
            raise
        give_up(fault.step, error=fault.error, lastCommit=recovery.last_commit)
    with open(RESTORED, "w") as file:
        file.write(order["target"])
    subprocess.run(["sync", RESTORED, STAGING], check=True)
    os.rename(STAGING, DATA)
    if order.get("drill"):
        Path(DATA + ".drilled").write_text(json.dumps({
            "backup": chosen, "backupEnd": backup["timestamp"]["stop"], "lastCommit": recovery.last_commit,
            "seconds": math.ceil(time.monotonic() - BEGAN)}))
    ended = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(backup["timestamp"]["stop"]))
    with open("/dev/termination-log", "w") as file:
        file.write(f"Restored backup {chosen} of stanza {stanza['name']}, which ended at {ended}.")


# As process 1, it would otherwise ignore the signal.
signal.signal(signal.SIGTERM, lambda *_: os._exit(143))
while not (ordered := read(FILES + "restore.json")) and not os.path.exists(DATA) and not os.path.exists(RESTORED):
    time.sleep(1)
if ordered and not os.path.exists(DATA):
    # A copy, as the operator takes the settings away or changes them whenever the spec does.
    note("restore.conf", read(FILES + "restore.conf"))
    try:
        restore(json.loads(ordered))
    except Failure as failure:
        give_up("pgbackrest", error=str(failure))
    except lineage.Doubt as doubt:
        give_up(doubt.step, stanzas=doubt.stanzas[:MOST_LISTED])
    finally:
        os.remove(NOTES + "restore.conf")
elif ordered and not json.loads(ordered).get("found") and read(RESTORED) != json.loads(ordered)["target"]:
    give_up("occupied")
