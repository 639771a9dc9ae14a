"""The init container of a cluster's first instance. It restores beside PGDATA, and moves only a finished copy there.

In: restore.json and restore.conf; BUFFERS and PREPARED. Out, when it gives up: facts, in the termination message.
"""
import datetime
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import lineage
import space
from progress import Progress, used_bytes
from repository import FILES, NOTES, Failure, error_in, info, newest_wal, note, pgbackrest, read, stanzas
from wire import position

DATA = os.environ["PGDATA"]
STAGING = DATA + ".restoring"
RESTORED = DATA + ".restored"
SPOOL = os.path.dirname(DATA) + "/spool"
CONFIG = "--config=" + NOTES + "restore.conf"
MOST_LISTED = 8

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


def postgres(*arguments, **settings):
    """None of the source's settings apply: it may have had other pages, and far more memory."""
    note("empty.conf", "")
    note("hba.conf", "local all all trust\n")
    settings = {
        "config_file": NOTES + "empty.conf", "ident_file": NOTES + "empty.conf", "hba_file": NOTES + "hba.conf",
        "huge_pages": "off", "shared_buffers": os.environ["BUFFERS"], "hot_standby": "off", "wal_log_hints": "on",
        "listen_addresses": "", "unix_socket_directories": NOTES, "lc_messages": "C", "log_timezone": "UTC",
        "autovacuum": "off", "log_line_prefix": "", "max_logical_replication_workers": 0, **settings}
    command = ["postgres", *arguments, "-D", STAGING, *(f"--{name}={value}" for name, value in settings.items())]
    return subprocess.Popen(command + ["template1"] * bool(arguments), stdin=subprocess.DEVNULL, stderr=subprocess.PIPE,
                            errors="replace")


def follow(server, each_file=lambda file: None):
    """Passes the log on, and stops the server once it has been promoted. Returns the newest WAL file that it read."""
    newest = ""
    for line in server.stderr:
        sys.stderr.write(line)
        if found := re.search(r'restored log file "([0-9A-F]{24})"', line):
            newest = max(newest, found[1])
            each_file(newest)
        elif found := re.search(r"last completed transaction was at log time (.*)", line):
            report["lastCommit"] = found[1]
        elif found := re.match(r"(?:FATAL|PANIC): +(.*)", line):
            report["error"] = report["error"] or found[1][:300]
        elif "database system is ready to accept connections" in line:
            server.send_signal(signal.SIGINT)
    server.wait()
    return newest


def replay(stanza, backup, immediate, target):
    note("get-errors", "")
    # Postgres would take any other failure for the end of the archive, and silently stop there.
    get = (f"pgbackrest {CONFIG} --stanza={stanza['name']} --pg1-path={STAGING} --log-level-console=off"
           f" --archive-async --spool-path={SPOOL}"
           f" --log-level-stderr=error archive-get %f %p 2>>{NOTES}get-errors || exit $(($? == 1 ? 1 : 126))")
    goal = {"recovery_target_time": target} if target else {}
    if immediate:
        goal = {"recovery_target": "immediate", "recovery_target_timeline": "current"}
    control = subprocess.check_output(["pg_controldata", STAGING], text=True)
    prepared = max(1000, int(re.search(r"max_prepared_xacts setting: +(\d+)", control)[1]))
    server = postgres(restore_command=get, recovery_target_action="promote", max_prepared_transactions=prepared, **goal)
    first = position(backup["archive"]["start"])
    progress = Progress("replaying WAL", (position(newest_wal(stanza)) - first + 1) << 24)
    newest = follow(server, lambda file: progress.tell(lambda: (position(file) - first) << 24))
    shutil.rmtree(SPOOL, ignore_errors=True)
    if errors := read(NOTES + "get-errors").strip():
        raise Failure(errors)
    ran_out = "recovery ended before" in report["error"] or "WAL ends before" in report["error"]
    if (ran_out or not (goal or server.returncode)) and lineage.breaks_off(stanza, newest, CONFIG, STAGING):
        give_up("gap", error=newest)
    if server.returncode:
        give_up("late" if target and ran_out else "postgres")


def lower_capacity():
    """Patroni starts a server with the values in its pg_control if those are larger, and the pod has no room for them."""
    server = postgres("--single", max_connections=1, superuser_reserved_connections=0, max_worker_processes=0,
                      max_wal_senders=0, max_locks_per_transaction=32, max_prepared_transactions=os.environ["PREPARED"])
    follow(server)
    if server.returncode:
        give_up("postgres")


def remove(*names):
    for name in names:
        if os.path.exists(f"{STAGING}/{name}"):
            os.remove(f"{STAGING}/{name}")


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
    remove("postmaster.pid")
    if not any(os.path.exists(f"{STAGING}/{name}") for name in ("PG_VERSION", "backup.manifest")):
        shutil.rmtree(STAGING, ignore_errors=True)
    os.makedirs(STAGING, exist_ok=True)
    os.chmod(STAGING, 0o700)
    space.expect(backup["info"]["size"])
    progress = Progress("copying backup " + chosen, backup["info"]["size"])
    pgbackrest(CONFIG, "--stanza=" + stanza["name"], "--pg1-path=" + STAGING, "--set=" + chosen, "--delta",
               "--type=" + ("immediate" if immediate else "default"), "restore",
               each_second=lambda: progress.tell(lambda: used_bytes(STAGING)))
    remove("postgresql.auto.conf", "patroni.dynamic.json")
    replay(stanza, backup, immediate, target)
    lower_capacity()
    with open(RESTORED, "w") as file:
        file.write(order["target"])
    os.sync()
    os.rename(STAGING, DATA)
    with open("/dev/termination-log", "w") as file:
        file.write(f"Restored backup {chosen} of stanza {stanza['name']}.")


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
