"""Started by the operator through SQL. It returns at once, and leaves its results as notes.

  backup.py SURVEY                                    reads the repository into the note SURVEY
  backup.py SURVEY STANZA LAST_WRITE                  first removes that old stanza
  backup.py SURVEY ATTEMPT TYPE REQUEST ORIGIN KEEP CLUSTER
                                                      first takes a backup, and tells of that in the note ATTEMPT
"""
import fcntl
import json
import os
import sys
import time

import old_stanzas
from archiving import await_checkpoint, commit_mark
from holes import newest_hole
from repository import NOTES, Failure, note, own_stanza, pgbackrest, stanzas
from wire import get_in, position

LOCKED = 50


def survey(name, **options):
    facts = {"held": []}
    try:
        for stanza in stanzas(own_stanza(), **options):
            if stanza["backup"]:
                hole = newest_hole(stanza, **options)
                facts = {"held": [summary(backup, hole) for backup in stanza["backup"]],
                         "old": old_stanzas.survey(stanza, **options)}
    except Failure as failure:
        facts = {"error": str(failure)}
    note(name, json.dumps(facts))
    return facts.get("held", [])


def summary(backup, hole):
    annotation = backup.get("annotation") or {}
    return {"label": backup["label"], "full": backup["type"] == "full", **backup["timestamp"],
            "bytes": backup["info"]["repository"]["delta"], "request": annotation.get("request", ""),
            "onDemand": annotation.get("origin") == "demand", "damaged": backup.get("error", False),
            "whole": position(backup["archive"]["start"]) > hole}


def seal(run):
    """Archives a commit that comes after the backup, without which no time since its end could be restored."""
    time.sleep(2)
    try:
        with get_in() as session:
            second, _ = commit_mark(session)
        run("check")
        note("sealed", str(second))
    except (OSError, Failure):
        pass  # The keeper's next mark does the same.


def take(survey_name, attempt, kind, request, origin, keep, cluster=""):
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
        if all(backup["request"] != request for backup in survey(survey_name, each_second=tell)):
            run("stanza-create")
            await_checkpoint(tell)
            # A backup that resumes may have begun on another instance, so only checksums can tell what is the same.
            run("--type=" + kind, "--annotation=request=" + request, "--annotation=origin=" + origin,
                *["--annotation=cluster=" + cluster] * bool(cluster),
                "--repo1-retention-full=" + keep, *["--delta"] * (kind == "full"), "backup")
            seal(run)
    except Failure as failure:
        outcome["error"] = str(failure)
    survey(survey_name, each_second=tell)
    tell(**outcome)


def expire(survey_name, stanza, last_write):
    try:
        old_stanzas.remove(stanza, int(last_write))
    except Failure as failure:
        print(f"hugepg: the old stanza {stanza} was not removed: {failure}", file=sys.stderr, flush=True)
    survey(survey_name)


def detach():
    if os.fork():
        os._exit(0)
    os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.nice(5)


os.makedirs(NOTES, exist_ok=True)
work = {2: survey, 4: expire}.get(len(sys.argv), take)
with open(NOTES + work.__name__ + ".lock", "w") as lock:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit()
    detach()
    work(*sys.argv[1:])
