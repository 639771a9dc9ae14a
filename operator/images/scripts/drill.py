"""Checks the copy that restore.py has made for a drill, and then removes it.

In: the variables that DrillManifest sets. Out, in the termination message: the result.
"""
import io
import json
import os
import shutil
import signal
import struct
import subprocess
import threading
from pathlib import Path

import recovery
from progress import say
from repository import NOTES
from wire import OPTIONS, Conversation, Refusal, Session, connect, literal

DATA = Path(os.environ["PGDATA"])
ROLE = "hugepg_drill"
BOOLEAN = 16
# The message of another error may quote a row, unless it points at a place in the statement.
ABOUT_THE_QUERY = ("25", "3D", "42501", "42601", "53")


class Failed(Exception):
    """In words for the status."""


def check(what: str, *command: str) -> None:
    done = subprocess.run(command, env={**os.environ, "PGOPTIONS": OPTIONS, "LC_ALL": "C"}, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace", check=False)
    if done.returncode:
        raise Failed(f"{what}: {' '.join(done.stdout[:2000].split())[:500]}")


def start() -> subprocess.Popen[str]:
    """The libraries are loaded, as tables may need them. With no worker processes, none of them can start a job."""
    server = recovery.start(DATA, [], shared_buffers="64MB", max_worker_processes=0, max_connections=10, fsync="off",
                            max_prepared_transactions=os.environ["PREPARED"], max_locks_per_transaction=1024,
                            shared_preload_libraries=os.environ["HUGEPG_LIBRARIES"], event_triggers="off")
    log, last = server.stderr or io.StringIO(), ""
    for line in log:
        if recovery.PROMOTED in line:
            # The rest of the log may hold rows.
            threading.Thread(target=lambda: all(log), daemon=True).start()
            return server
        last = line if line.startswith(("FATAL", "PANIC")) else last
    raise Failed("The restored server does not start: " + last[:300])


def answer(session: Conversation, sql: str) -> list[bytes]:
    """The extended protocol takes one statement only, so nothing can leave the read-only transaction."""
    session.run("begin read only")
    session.send(b"P", b"\0" + sql.encode() + b"\0\0\0")
    session.send(b"B", bytes(8))
    session.send(b"D", b"P\0")
    session.send(b"E", b"\0" + struct.pack("!i", 2))
    session.send(b"S", b"")
    return list(session.until(b"Z"))


def ask(sql: str, database: str, seconds: int) -> None:
    try:
        with Session(database=database, patience=60) as admin:
            admin.run(f"""drop role if exists {ROLE}; create role {ROLE} login bypassrls in role pg_read_all_data;
                          do $$ begin execute format('grant connect on database %1$I to {ROLE};'
                              'alter database %1$I connection limit -1', current_database()); end $$""")
        login = {"user": ROLE, "database": database, "client_encoding": "UTF8", "statement_timeout": f"{seconds}s"}
        with Conversation(connect(None, seconds + 10), login) as session:
            rows = answer(session, sql)
            columns = session.description
    except Refusal as error:
        if error.state == "57014":
            raise Failed(f"The query ran for over {seconds} s. Shorten it, or raise its timeout.") from None
        words = f": {error}" if error.points_at_statement or error.state.startswith(ABOUT_THE_QUERY) else ""
        raise Failed(f"The query failed with SQLSTATE {error.state}{words[:300]}.") from None
    except OSError as error:
        raise Failed(f"The query got no answer: {error}.") from None
    if len(rows) != 1:
        raise Failed(f"The query gave {'more than one row' if rows else 'no row'}, and must give one true value.")
    if columns[:2] != b"\0\1" or struct.unpack("!I", columns[-12:-8])[0] != BOOLEAN:
        raise Failed("The query must give one column, of the type boolean.")
    if rows[0][6:] != b"t":
        raise Failed(f"The query gave {'false' if rows[0][6:] else 'null'}.")


def release_locks() -> None:
    """A prepared transaction keeps its locks through a restore."""
    with Session(patience=60) as session:
        prepared = session.rows("select gid, database from pg_prepared_xacts")
    for transaction in prepared:
        with Session(database=transaction["database"], patience=600) as session:
            session.run("rollback prepared " + literal(transaction["gid"]))


def examine() -> None:
    if recovery.control(DATA)["Data page checksum version"] != "0":
        say("verifying checksums")
        check("Pages have wrong checksums", "pg_checksums", "--check", str(DATA))
    server = start()
    try:
        release_locks()
        say("running pg_amcheck")
        check("pg_amcheck found damage", "pg_amcheck", "--all", "--install-missing", "--jobs=2", "--username=postgres")
        if sql := os.environ["HUGEPG_SQL"]:
            say("running the query")
            ask(sql, os.environ["HUGEPG_DATABASE"], int(os.environ["HUGEPG_TIMEOUT"]))
    finally:
        server.send_signal(signal.SIGQUIT)
        server.wait()


# As process 1, it would otherwise ignore the signal.
signal.signal(signal.SIGTERM, lambda *_: os._exit(143))
os.environ["PGHOST"] = NOTES
result = json.loads(DATA.with_suffix(".drilled").read_text())
try:
    examine()
except Failed as failure:
    result["failure"] = str(failure)
# A volume whose class retains it would keep the data.
shutil.rmtree(DATA, ignore_errors=True)
Path("/dev/termination-log").write_text(json.dumps(result))
print(result.get("failure", "The drill has passed."))
