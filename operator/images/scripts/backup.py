"""Started by the operator through SQL. It returns at once, and leaves its results as notes.

  backup.py SURVEY                        reads the repository into the note SURVEY
  backup.py SURVEY ATTEMPT TYPE REQUEST   first takes a backup, and tells of that in the note ATTEMPT
"""
import fcntl
import json
import os
import sys
import time

from repository import NOTES, Failure, listing, newest_wal, note, own_stanza, pgbackrest, stanzas, wal_files

LOCKED = 50


def position(file):
    """Whatever its timeline. A folder holds 256 files of 16 MB."""
    return int(file[8:16], 16) * 256 + int(file[16:24], 16)


def missing_wal(stanza, **options):
    """How many files the archive lacks between the last backup and its own end."""
    start, newest = stanza["backup"][-1]["archive"]["start"], newest_wal(stanza)
    if not newest:
        return 1
    folders = [folder for folder in listing(stanza, "", **options) if len(folder) == 16 and folder >= start[:16]]
    present = {position(file) for folder in folders for file in wal_files(stanza, folder, **options)}
    return sum(wanted not in present for wanted in range(position(start), position(newest)))


def survey(name, **options):
    facts = {"backups": []}
    try:
        for stanza in stanzas(own_stanza(), **options):
            if stanza["backup"]:
                facts = {"backups": stanza["backup"], "missingWal": missing_wal(stanza, **options)}
    except Failure as failure:
        facts = {"error": str(failure)}
    for backup in facts.get("backups", []):
        backup.pop("reference", None)
    note(name, json.dumps(facts))
    return facts.get("backups", [])


def take(survey_name, attempt, kind, request):
    def tell(**facts):
        note(attempt, json.dumps({"request": request, **facts}))

    def run(*arguments):
        # The archiver may be creating the stanza.
        for tries_left in reversed(range(10)):
            try:
                return pgbackrest(own_stanza(), *arguments, each_second=tell)
            except Failure as failure:
                if failure.code != LOCKED or not tries_left:
                    raise
                time.sleep(1)

    tell()
    outcome = {"ended": True}
    try:
        if all(backup.get("annotation") != {"request": request} for backup in survey(survey_name, each_second=tell)):
            run("stanza-create")
            run("--type=" + kind, "--annotation=request=" + request, "backup")
    except Failure as failure:
        outcome["error"] = str(failure)
    survey(survey_name, each_second=tell)
    tell(**outcome)


def detach():
    if os.fork():
        os._exit(0)
    os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.nice(5)


os.makedirs(NOTES, exist_ok=True)
work = take if len(sys.argv) > 2 else survey
with open(NOTES + work.__name__ + ".lock", "w") as lock:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit()
    detach()
    work(*sys.argv[1:])
