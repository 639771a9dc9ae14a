"""Runs a new database's scripts with psql. Started by the operator through SQL, with its order on standard input.

It returns at once. The note that its argument names is empty while it runs, and then holds the failure, if any.
"""
import base64
import fcntl
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from wire import Row, get_in, literal, quoted

NOTES = Path("/tmp/initsql")
OWN_TRANSACTIONS = re.compile(r"(?im)^\s*(begin(\s+(work|transaction))?\s*;|start\s+transaction\b)")
# A statement that no transaction may hold, and an enum's new value that is used before it is committed.
NO_TRANSACTION = re.compile(r"ERROR: +(25001|55P04)")
# It would roll back the transaction with no error, and go on as the superuser.
RECONNECTS = re.compile(r"(?m)^[ \t]*\\(c|connect)(\s|$)")
SCRIPT_FAILED = 3
PARTLY_DONE = (" It ran outside one transaction, so it is not repeated. Drop the database to start again; or finish by"
               " hand, and set its CONNECTION LIMIT to -1.")
# Neither the server's log nor its statistics may keep a script from a Secret.
QUIET = ("-c log_min_messages=fatal -c log_min_error_statement=panic -c log_statement=none -c pgaudit.log=none"
         " -c log_min_duration_statement=-1 -c log_min_duration_sample=-1 -c log_transaction_sample_rate=0"
         " -c pg_stat_statements.track=none -c track_activities=off -c auto_explain.log_min_duration=-1")
UNHINDERED = ("-c statement_timeout=0 -c transaction_timeout=0 -c idle_in_transaction_session_timeout=0"
              " -c default_transaction_read_only=off -c lc_messages=C")


def psql(order: Row, owner: str, atomic: bool) -> subprocess.CompletedProcess[str]:
    secret = any(script["secret"] for script in order["scripts"])
    limit = f"-calter database {quoted(order['database'])} connection limit "
    # A rollback undoes the first limit, and any commit keeps it, even one in the middle of a script.
    command = ["psql", "-Xq", "-vON_ERROR_STOP=1", "-vVERBOSITY=verbose", *["--single-transaction"] * atomic,
               limit + str(order["begun"]),
               "-cset session authorization " + quoted(owner),
               *(f"-f{number}" for number in range(len(order["scripts"]))),
               "-creset session authorization", limit + "-1"]
    environment = {**os.environ, "PGDATABASE": order["database"], "PGAPPNAME": "hugepg-initsql",
                   "PGCLIENTENCODING": "UTF8", "PGOPTIONS": UNHINDERED + (" " + QUIET) * secret}
    with tempfile.TemporaryDirectory(dir=NOTES) as folder:
        for number, script in enumerate(order["scripts"]):
            Path(folder, str(number)).write_text(script["text"], encoding="utf-8")
        return subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                              errors="replace", check=False)


def explain(order: Row, errors: str) -> str:
    found = re.search(r"(?m)^psql:(\d+):(\d+): (?:ERROR: +(\w{5}): |error: )(.*)", errors)
    if not found:
        state = re.search(r"ERROR: +(\w{5})", errors)
        return f"at its commit, with SQLSTATE {state[1] if state else 'unknown'}."
    script, number = order["scripts"][int(found[1])], int(found[2])
    where = f"at line {number} of {script['name']}"
    if script["secret"]:
        return f"{where}, with SQLSTATE {found[3] or 'none'}. A Secret's text is not quoted."
    line = "".join(script["text"].split("\n")[number - 1:number]).strip()
    return f"{where}, `{line[:200]}`: {found[4][:300]}."


def unfinished(order: Row) -> Row | None:
    """The database, if its scripts have yet to succeed."""
    with get_in() as session:
        found = session.rows(f"""
            select pg_get_userbyid(datdba) as owner, datconnlimit = {order["begun"]} as begun from pg_database
            where datname = {literal(order["database"])} and datconnlimit in ({order["pending"]}, {order["begun"]})""")
    return found[0] if found else None


def run(order: Row) -> str | None:
    """Returns the failure, unless it is the server's and the operator is to ask again."""
    if (database := unfinished(order)) is None:
        return None
    if database["begun"]:
        return "part of the way through." + PARTLY_DONE
    owner = str(database["owner"])
    for script in order["scripts"]:
        script["text"] = script["text"].removeprefix("\ufeff")
        if found := RECONNECTS.search(script["text"]):
            line = script["text"].count("\n", 0, found.start()) + 1
            return f"at line {line} of {script['name']}: a script stays in its database. Remove the \\connect."
    atomic = not any(OWN_TRANSACTIONS.search(script["text"]) for script in order["scripts"])
    result = psql(order, owner, atomic)
    if NO_TRANSACTION.search(result.stderr) and (database := unfinished(order)) and not database["begun"]:
        result = psql(order, owner, atomic=False)
    if (database := unfinished(order)) is None:
        return None
    rest = PARTLY_DONE if database["begun"] else " Nothing was kept; it runs again from the start when you change it."
    if result.returncode == 0:
        return "at its end: it left a transaction open, which was rolled back. Add the COMMIT." + rest
    refused = result.returncode == SCRIPT_FAILED or "ERROR:" in result.stderr
    return explain(order, result.stderr) + rest if refused else None


def main() -> None:
    order = json.loads(base64.b64decode(sys.stdin.read()))
    NOTES.mkdir(exist_ok=True)
    note = NOTES / sys.argv[1]
    note.touch()
    if os.fork():
        os._exit(0)
    os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # A script that is edited while it runs must not run twice at once.
    fcntl.flock(os.open(NOTES / "lock", os.O_WRONLY | os.O_CREAT), fcntl.LOCK_EX)
    failure = None
    try:
        failure = run(order)
    finally:
        if failure:
            note.write_text(failure, encoding="utf-8")
        else:
            note.unlink(missing_ok=True)


main()
