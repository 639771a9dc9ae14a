"""A database's schema, carried by pg_dump and pg_restore, and watched for changes."""
import hashlib
import re
import subprocess
import threading
import time
from pathlib import Path

from servers import (
    ENVIRONMENT,
    PROCESSES,
    WORK,
    Database,
    Trouble,
    complaint,
    ours,
    run,
    some,
    theirs,
)
from wire import Row, literal, quoted

ARCHIVE = WORK / "schema.dump"
LIST = WORK / "schema.list"
SCRATCH = "hugepg_import"
# Building an index from sorted rows takes a fraction of the work of filling it row by row.
LARGE_BYTES = 64 << 20
# The catalogs of the entries that an archive's list can name.
PG_CLASS, PG_CONSTRAINT = 1259, 2606
HEADING = re.compile(r"(?m)^--\n-- Name: (.*); Type: (.*); Schema: (.*); Owner: (.*)\n--\n")
NOISE = re.compile(r"(?m)^(\\(un)?restrict .*|--.*|SET default_table.*)?\n")
# What an attempt that was cut short has made.
ALREADY_THERE = re.compile(r"already exists|multiple primary keys|is already member of publication")
# What the cutover may mend: rows that it brings, or objects that have changed at the source since the copy.
FOR_THE_CUTOVER = re.compile(r"violates foreign key|does not exist")
# These would act on rows as they are copied: a trigger would write them twice, and a check refuse old ones.
INTERFERING = """
select format('drop trigger %I on %s;', tgname, tgrelid::regclass) from pg_trigger t
where tgenabled in ('A', 'R') and not tgisinternal and tgparentid = 0 and not exists (
    select from pg_depend where classid = 'pg_class'::regclass and objid = tgrelid and deptype = 'e')
union all select format('alter table %s drop constraint %I;', conrelid::regclass, conname) from pg_constraint
where contype = 'c' and not convalidated and conrelid <> 0 and coninhcount = 0
"""


def locale_of(source: Database) -> Row:
    """The columns differ by version."""
    found: Row = source.value("select to_json(d) from pg_database d where datname = current_database()")
    provider = {"c": "libc", "i": "icu", "b": "builtin"}[found.get("datlocprovider", "c")]
    options = {"lc_collate": found["datcollate"], "lc_ctype": found["datctype"], "locale_provider": provider,
               provider + "_locale": found.get("datlocale") or found.get("daticulocale"),
               "icu_rules": found.get("daticurules"), "encoding": source.value("getdatabaseencoding()")}
    return {key: value for key, value in options.items() if value}


def create_scratch(locale: Row) -> None:
    drop(SCRATCH)
    options = " ".join(f"{key} {literal(value)}" for key, value in locale.items())
    ours("postgres").run(f"create database {SCRATCH} template template0 {options}")


def drop(name: str) -> None:
    ours("postgres").run(f"drop database if exists {quoted(name)} with (force)")


def replace_with_scratch(name: str) -> None:
    """Patroni needs a database named postgres at every moment, so the names change in one transaction."""
    if name != "postgres":
        drop(name)
        ours("postgres").run(f"alter database {SCRATCH} rename to {quoted(name)}")
        return

    def end_sessions() -> None:
        time.sleep(1)
        ours().run("select pg_terminate_backend(pid) from pg_stat_activity where datname = 'postgres'")

    drop(SCRATCH + "_replaced")
    ending = threading.Thread(target=end_sessions)
    ending.start()
    ours().run(f"""begin; alter database postgres rename to {SCRATCH}_replaced;
                   alter database {SCRATCH} rename to postgres; commit""")
    ending.join()
    drop(SCRATCH + "_replaced")


def dump(database: Database, archive: Path = ARCHIVE) -> dict[str, str]:
    """Writes the archive, and returns a digest of each object in it."""
    run("pg_dump", "-w", "--schema-only", "--no-subscriptions", "--format=custom", "--exclude-schema=hugepg_pooler",
        f"--file={archive}", "--dbname=" + database.address)
    parts = HEADING.split(run("pg_restore", "--no-tablespaces", "--file=-", archive))[1:]
    texts: dict[str, str] = {}
    for name, kind, schema, owner, text in zip(*[iter(parts)] * 5, strict=True):
        if not (kind.startswith("PUBLICATION") and name.startswith("hugepg_import_")):
            key = f"{kind.lower()} {'' if schema == '-' else schema + '.'}{name}"
            texts[key] = texts.get(key, "") + owner + NOISE.sub("", text)
    return {key: hashlib.sha256(text.encode()).hexdigest()[:16] for key, text in texts.items()}


def restore(name: str, *options: str) -> list[str]:
    """Returns the errors."""
    done = subprocess.run(["pg_restore", "--no-tablespaces", "--dbname=" + ours(name).address, *options, ARCHIVE],
                          env=ENVIRONMENT, capture_output=True, errors="replace", text=True, check=False)
    errors = [line for line in done.stderr.splitlines() if line.startswith("pg_restore: error")]
    return errors or [f"pg_restore ended with status {done.returncode}"] * bool(done.returncode)


def restore_part(name: str, entries: list[str], *options: str) -> list[str]:
    """Returns the errors that matter."""
    LIST.write_text("".join(entry + "\n" for entry in entries))
    errors = restore(name, f"--use-list={LIST}", *options) if entries else []
    return [error for error in errors if not ALREADY_THERE.search(error)]


def require_none(name: str, errors: list[str]) -> None:
    if errors:
        raise Trouble(f"The schema of database {name} cannot be made here: {complaint(errors[0])}")


def entries() -> list[str]:
    return [line for line in run("pg_restore", "--list", ARCHIVE).splitlines()
            if line[:1].isdigit() and not re.search(r" PUBLICATION .*hugepg_import_", line)]


def create(name: str, followed: list[Row]) -> tuple[dict[str, str], dict[str, str]]:
    """Makes the database with its tables, and only those indexes by which changes find their rows.

    Returns the schema's digests, and for each large table the script that adds that index once its rows are here.
    """
    digests = dump(theirs(name))
    create_scratch(locale_of(theirs(name)))
    replace_with_scratch(name)
    listed = entries()
    require_none(name, restore_part(name, listed, "--section=pre-data"))
    by_object = {tuple(map(int, line.split()[1:3])): line for line in listed}
    now, later = [], {}
    for table in followed:
        key = (PG_CONSTRAINT, table["key_constraint"]) if table["key_constraint"] else (PG_CLASS, table["key_index"])
        if key in by_object and table["bytes"] < LARGE_BYTES:
            now.append(by_object[key])
        elif key in by_object:
            LIST.write_text(by_object[key])
            later[table["name"]] = run("pg_restore", "--no-tablespaces", f"--use-list={LIST}", "--file=-", ARCHIVE)
    require_none(name, restore_part(name, now))
    return digests, later


def add_key(name: str, script: str) -> None:
    try:
        ours(name).run(f"begin;\n{script}\ncommit")
    except Trouble as trouble:
        if not ALREADY_THERE.search(str(trouble)):
            raise


def complete(name: str) -> list[str]:
    """Adds the other indexes, the constraints and the triggers. Returns the errors."""
    dump(ours(name))
    made = {entry.split(maxsplit=3)[3] for entry in entries() if entry.split()[3] in ("CONSTRAINT", "INDEX")}
    dump(theirs(name))
    lacking = [entry for entry in entries() if entry.split(maxsplit=3)[3] not in made]
    return restore_part(name, lacking, "--section=post-data", f"--jobs={PROCESSES}")


def set_aside(name: str) -> bool:
    """Drops what complete() is to make again once all rows are here. Returns whether the source has any such."""
    ours(name).run("".join(ours(name).column(INTERFERING)))
    return bool(theirs(name).column(INTERFERING))


def analyze(name: str) -> None:
    run("vacuumdb", "--analyze-only", f"--jobs={PROCESSES}", "--dbname=" + ours(name).address)


def discard(name: str) -> None:
    if name == "postgres":
        create_scratch(locale_of(ours()))
        replace_with_scratch(name)
    else:
        drop(name)


def require_same(name: str, copied: dict[str, str]) -> dict[str, str]:
    """Whatever has changed at the source must have been changed here too. Returns the source's digests."""
    now = dump(theirs(name))
    changed = {key for key in now.keys() | copied.keys() if now.get(key) != copied.get(key)}
    if changed:
        # Two versions of Postgres print the same view differently, so ours prints both.
        create_scratch(locale_of(theirs(name)))
        restore(SCRATCH)
        wanted, present = dump(ours(SCRATCH)), dump(ours(name))
        drop(SCRATCH)
        if lacking := [key for key in changed if wanted.get(key) != present.get(key) or key in now.keys() - wanted]:
            raise Trouble(f"The schema of database {name} has changed at the source: {some(lacking)}. Undo that, or"
                          " make the same change here with kubectl hugepg psql")
    return now
