"""The two servers of an import, as Postgres's own client programs reach them."""
import json
import os
import re
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from login import write_service
from view import DATA, IMPORT_ORDER, read
from wire import OPTIONS, Row

WORK = Path("/tmp/import")
NAME = "hugepg-import"
PROCESSES = 4
# Both servers must write each value as the same text, and neither may hide a row.
SESSION = """
select count(set_config(name, value, false)) from pg_catalog.pg_settings join (values
  ('search_path', 'pg_catalog'), ('standard_conforming_strings', 'on'), ('row_security', 'off'), ('jit', 'off'),
  ('statement_timeout', '0'), ('lock_timeout', '0'), ('transaction_timeout', '0'),
  ('idle_in_transaction_session_timeout', '0'), ('default_transaction_read_only', 'off'), ('DateStyle', 'ISO, MDY'),
  ('IntervalStyle', 'postgres'), ('TimeZone', 'UTC'), ('extra_float_digits', '3'), ('bytea_output', 'hex'),
  ('client_min_messages', 'error'), ('lc_monetary', 'C')) as wanted (name, value) using (name) \\g /dev/null
"""
# A statement may hold a password's verifier, and an error a row.
QUIET = " -c log_min_error_statement=panic -c lc_messages=C -c pgaudit.log=none"
ENVIRONMENT = {**os.environ, "PGAPPNAME": NAME, "PGCLIENTENCODING": "UTF8", "LC_ALL": "C.UTF-8",
               "PGOPTIONS": OPTIONS + QUIET}

Item = TypeVar("Item")
Result = TypeVar("Result")


class Trouble(Exception):
    """Something that holds the import up, in words for the status."""


def some(names: Iterable[str], most: int = 10) -> str:
    listed = sorted(names)
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item], threads: int = PROCESSES) -> list[Result]:
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def complaint(errors: str) -> str:
    """The first error, without the statement or the row that follows it."""
    found = re.search(r"(?:ERROR|FATAL): +(.*)", errors) or re.search(r"error: (.*)", errors)
    return (found[1] if found else errors.strip().partition("\n")[0])[:400].rstrip(".")


def run(*command: str | Path, script: str = "") -> str:
    done = subprocess.run(command, input=script, env=ENVIRONMENT, capture_output=True, encoding="utf-8",
                          errors="replace", check=False)
    if done.returncode:
        raise Trouble(complaint(done.stderr) or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


@dataclass(frozen=True)
class Database:
    """A database at the source, or the one of that name here."""

    name: str
    remote: bool

    @property
    def address(self) -> str:
        name = self.name.replace("\\", "\\\\").replace("'", "\\'")
        return "service=hugepg_import " * self.remote + f"dbname='{name}'"

    @property
    def psql(self) -> list[str]:
        return ["psql", "-XqAtw", "-vON_ERROR_STOP=1", "--dbname=" + self.address]

    def run(self, script: str) -> str:
        try:
            return run(*self.psql, script=SESSION + script).strip()
        except Trouble as trouble:
            raise Trouble(f"{'The source' if self.remote else 'Postgres'} says: {trouble}") from None

    def rows(self, query: str) -> list[Row]:
        return list(json.loads(self.run(f"select json_agg(answer) from ({query}) as answer") or "[]"))

    def value(self, query: str) -> Any:
        return json.loads(self.run(f"select to_json(({query}))") or "null")

    def column(self, query: str) -> list[Any]:
        return list(self.value(f"array({query})"))


def theirs(name: str) -> Database:
    return Database(name, remote=True)


def ours(name: str = "template1") -> Database:
    return Database(name, remote=False)


HERE = ours("postgres")


def leads() -> bool:
    return "\nready" in read(DATA / "postmaster.pid") and not (DATA / "standby.signal").exists()


def read_order() -> Row:
    order, source = read(IMPORT_ORDER), read(IMPORT_ORDER.with_name("import-source.json"))
    return {**json.loads(order), "source": json.loads(source)} if order and source else {}


def take_order() -> Row:
    """Also writes the files from which libpq learns of the source, here and in Postgres. No command line has them."""
    if order := read_order():
        write_service("hugepg_import", WORK, order["source"])
    return order
