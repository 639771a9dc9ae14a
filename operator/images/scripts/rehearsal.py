"""The Job that checks a major upgrade while the old version serves: it upgrades a copy of the schema.

Out, in the termination message: every problem with its fix, or nothing.
"""
import json
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pg_upgrade
from holes import newest_hole
from pg_upgrade import SERVER_OPTIONS, WORK, Failed, old, run
from repository import Failure, own_stanza, pgbackrest, stanzas
from wire import REMOTE_OPTIONS, REPLICATION_ROLE, TLS, position

BEFORE, AFTER = WORK / "before", WORK / "after"
PRIMARY = (f"--dbname=host={os.environ['HUGEPG_PRIMARY']} user={REPLICATION_ROLE} connect_timeout=10"
           f" sslmode=verify-ca sslrootcert={TLS}trust.crt sslcert={TLS}replication.crt sslkey={TLS}replication.key")
# What pg_upgrade would refuse, and a copy of the schema does not show.
LIVE = {
    "Nobody reads the logical slots {}, and pg_upgrade carries only those that have read everything. Start their"
    " readers, or drop them.":
        "select slot_name from pg_replication_slots where slot_type = 'logical' and not active and not temporary",
    "The prepared transactions {} are open. Commit them, or roll them back.":
        "select gid from pg_prepared_xacts where prepared < now() - interval '10 s'",
    "The databases {} take no connections. Allow those, or drop them.":
        "select datname from pg_database where datname <> 'template0' and (not datallowconn or datconnlimit = -2)",
    "The readers of the logical slots {} are over 64 MiB behind, and get five seconds when the primary stops. Let them"
    " catch up.":
        "select slot_name from pg_replication_slots where active and pg_current_wal_lsn() - confirmed_flush_lsn > 2^26",
    "{} WAL files wait to be archived, and clients would wait for them too. Let archiving catch up.":
        "select count(*)::text from pg_ls_archive_statusdir() where name like '%.ready'"
        " having count(*) > 16 or min(modification) < now() - interval '1 min'",
    "There are {} subscriptions, and the new version starts with room for 10. Drop some until afterwards.":
        "select count(*)::text from pg_subscription having count(*) > 10",
}
IN_EACH_DATABASE = {
    "In the databases {}, a subscription is still copying tables. Let it finish.":
        "select 1 from pg_subscription_rel where srsubstate not in ('i', 'r')",
}
# PostgreSQL 17.12 marks each new column with this option, and pg_upgrade hands it to the new version.
MARK = "pg_attver"
MARKED = f"attrelid >= 16384 and attoptions::text like '%{MARK}=%'"
if MARK.encode() not in Path(str(shutil.which("postgres"))).read_bytes():
    VERSION = subprocess.check_output(["postgres", "--version"], text=True).split()[2]
    IN_EACH_DATABASE[
        f"The new image has PostgreSQL {VERSION}, which would refuse the option {MARK} that the old version has given"
        " to columns in the databases {}. Use a minor release that came out with the old image's, or later."
    ] = "select 1 from pg_attribute where " + MARKED


def ask(query: str, database: str = "postgres") -> list[str]:
    return list(json.loads(run("psql", "-XAt", PRIMARY, f"-cselect to_json(array({query}))",
                               PGOPTIONS=REMOTE_OPTIONS, PGDATABASE=database)))


def of_the_primary(databases: list[str]) -> Iterator[str]:
    found = {words: ask(query) for words, query in LIVE.items()}
    found |= {words: [name for name in databases if ask(query + " limit 1", name)]
              for words, query in IN_EACH_DATABASE.items()}
    return (words.format(", ".join(names[:10])) for words, names in found.items() if names)


def rehearse(databases: list[str]) -> None:
    schema = WORK / "schema.sql"
    run("pg_dumpall", "--schema-only", "--no-role-passwords", "--no-tablespaces", "--no-subscriptions", PRIMARY,
        f"--file={schema}", PGOPTIONS=REMOTE_OPTIONS, PGDATABASE="postgres")
    pg_upgrade.initdb(old("initdb"), BEFORE, "--data-checksums")
    run(old("pg_ctl"), "start", f"--pgdata={BEFORE}", f"--log={WORK}/log", f"--options={SERVER_OPTIONS} -c fsync=off")
    try:
        # It goes on after errors, as the dump makes the role postgres again.
        run("psql", "-Xq", f"--file={schema}", PGOPTIONS=REMOTE_OPTIONS + " -c event_triggers=off")
        # The copy's columns are all new, so only the primary shows which are marked.
        for name in databases:
            run("psql", "-Xq", "-cupdate pg_attribute set attoptions = null where " + MARKED,
                PGOPTIONS=REMOTE_OPTIONS, PGDATABASE=name)
    finally:
        run(old("pg_ctl"), "stop", f"--pgdata={BEFORE}")
    pg_upgrade.upgrade(BEFORE, AFTER, "--check")
    pg_upgrade.upgrade(BEFORE, AFTER, "--no-sync")


def verify_backup() -> None:
    """The way back of a single instance."""
    try:
        stanza = next((it for it in stanzas(own_stanza()) if it["backup"]), None)
        if stanza is None or position(stanza["backup"][-1]["archive"]["start"]) <= newest_hole(stanza):
            raise Failed("There is no backup to go back to yet, with all the WAL after it. Wait for BackupHealthy.")
        label = stanza["backup"][-1]["label"]
        verdict = pgbackrest(own_stanza(), "--set=" + label, "--output=text", "--verbose", "verify")
    except Failure as failure:
        raise Failed(f"The backup to go back to cannot be read: {failure}") from None
    if "status: ok" not in verdict:
        raise Failed(f"The backup to go back to is damaged, so take a new full one: {' '.join(verdict.split())[:500]}")


def problems() -> Iterator[str]:
    """The primary is asked last, as its answers change."""
    pg_upgrade.prepare()
    databases: list[str] = []
    try:
        databases = ask("select datname from pg_database where datallowconn and datconnlimit <> -2")
        rehearse(databases)
        if os.environ.get("HUGEPG_VERIFY_BACKUP"):
            verify_backup()
    except Failed as failure:
        yield str(failure)
    yield from of_the_primary(databases) if databases else []


signal.signal(signal.SIGTERM, lambda *_: os._exit(143))
verdict = " ".join(problems())
Path("/dev/termination-log").write_text(verdict[:3000])
print(verdict or "The upgrade can go ahead.")
