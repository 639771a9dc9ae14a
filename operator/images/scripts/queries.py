"""Runs the user's monitoring queries, and prints their metrics. The exporter's own come on standard input.

A query that fails costs only its own metrics. The keeper reports those that failed, from a note.
"""
import importlib
import json
import re
import sys
import time
from pathlib import Path
from typing import Any

from view import NOTES, SCRIPTS, read, write
from wire import Refusal, Row, Session

# Patroni needs it, so every image has it.
yaml = importlib.import_module("yaml")

LOGIN = {"user": "hugepg_monitor", "options": "-c client_encoding=UTF8 -c default_transaction_read_only=on"
         " -c statement_timeout=2s -c standard_conforming_strings=on -c jit=off"}
# Prometheus gives a scrape ten seconds by default.
ALL_SECONDS = 5
MOST_ROWS = 1000
FAILED = NOTES / "failed-queries"
SECONDS = NOTES / "query-seconds"
NAME = re.compile(r"[a-zA-Z_]\w*", re.ASCII)
KEYS = {"query", "metrics", "primary", "master", "target_databases", "cache_seconds"}
USAGES = {"LABEL", "GAUGE", "COUNTER", "DISCARD"}


def escaped(value: object) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value)
    return text.replace("\\", r"\\").replace("\n", r"\n").replace('"', r"\"")


def columns_of(definition: Any) -> dict[str, Row]:
    try:
        columns = {name: {**facts, "usage": facts["usage"].upper()}
                   for entry in definition["metrics"] for name, facts in entry.items()}
        unknown = sorted(set(definition) - KEYS)
        definition["query"].strip()
    except (AttributeError, KeyError, TypeError):
        raise ValueError("give it a query, and a list of metrics that each have a usage") from None
    if unknown:
        raise ValueError(f"the key {unknown[0]} is not supported; remove it")
    for name, facts in columns.items():
        if not NAME.fullmatch(str(name)) or facts["usage"] not in USAGES:
            raise ValueError(f"the column {name} needs a plain name, and the usage LABEL, GAUGE, COUNTER or DISCARD")
    return columns


def rows_of(definition: Row) -> list[Row]:
    rows: list[Row] = []
    query = re.sub(r";\s*(--.*\s*)*\Z", "", definition["query"].strip())
    primary_only = definition.get("primary") or definition.get("master")
    for database in definition.get("target_databases") or ["app"]:
        with Session(database=str(database), name="hugepg-queries", patience=3, login=LOGIN) as session:
            if primary_only and session.row("select pg_is_in_recovery() as replica")["replica"]:
                return []
            try:
                rows += session.rows(f"with own as ({query}\n) select * from own limit {MOST_ROWS + 1}")
            except Refusal as refusal:
                raise ValueError(f"{refusal}, in the database {database}") from None
    if len(rows) > MOST_ROWS:
        raise ValueError(f"it gives over {MOST_ROWS} rows")
    return rows


def number(row: Row, column: str) -> float:
    try:
        return float("nan" if row[column] is None else row[column])
    except (TypeError, ValueError):
        raise ValueError(f"the column {column} is no number; for a time, use extract(epoch from ...)") from None


def metrics_of(name: str, definition: Any, taken: set[str]) -> list[str]:
    if not NAME.fullmatch(name):
        raise ValueError("name it with letters, digits and underscores")
    columns = columns_of(definition)
    values = {f"{name}_{it}": it for it, facts in columns.items() if facts["usage"] in ("GAUGE", "COUNTER")}
    if clashes := sorted(taken & values.keys()):
        raise ValueError(f"there is already a metric {clashes[0]}")
    rows = rows_of(definition)
    if missing := [it for it in columns if rows and it not in rows[0]]:
        raise ValueError(f"its answer has no column {missing[0]}")
    labels = [",".join(f'{it}="{escaped(row[it])}"' for it, facts in columns.items() if facts["usage"] == "LABEL")
              for row in rows]
    if len(set(labels)) < len(labels):
        raise ValueError("two of its rows have the same labels")
    lines = []
    for metric, column in values.items():
        description = " ".join(str(columns[column].get("description", "")).replace("\\", "").split())
        lines += [f"# HELP {metric} {description}", f"# TYPE {metric} {columns[column]['usage'].lower()}"]
        lines += [f"{metric}{{{own}}} {number(row, column)}" for own, row in zip(labels, rows, strict=True)]
    taken.update(values)
    return lines


def load(file: Path, failures: dict[str, str]) -> list[tuple[str, Any]]:
    # The operator puts the file's origin in its first line.
    origin, _, text = read(file).partition("\n")
    try:
        return [(str(name), definition) for name, definition in (yaml.safe_load(text) or {}).items()]
    except (AttributeError, yaml.YAMLError) as error:
        mark = getattr(error, "problem_mark", None)
        failures[origin[2:]] = "it is not a YAML map of queries" + (f"; see its line {mark.line + 1}" if mark else "")
        return []


def main() -> None:
    taken = set(re.findall(r"(?m)^# TYPE (\S+)", sys.stdin.read()))
    failures: dict[str, str] = {}
    queries = [query for file in sorted(SCRIPTS.glob("queries-*.yaml")) for query in load(file, failures)]
    # The quickest of the last scrape go first, so that slow ones do not use up the others' time.
    seconds = json.loads(read(SECONDS) or "{}")
    queries.sort(key=lambda query: seconds.get(query[0], 0))
    deadline = time.monotonic() + ALL_SECONDS
    for name, definition in queries:
        began = time.monotonic()
        if began > deadline:
            failures[name] = "the other queries left it no time"
            continue
        try:
            for line in metrics_of(name, definition, taken):
                print(line)
        except (OSError, ValueError, TypeError) as error:
            failures[name] = " ".join(str(error).split())[:200]
        seconds[name] = time.monotonic() - began
    write(SECONDS, json.dumps(seconds).encode())
    print("# TYPE hugepg_query_failed gauge")
    for name in sorted({*failures, *(name for name, _ in queries)}):
        print(f'hugepg_query_failed{{query="{escaped(name)}"}} {int(name in failures)}')
    write(FAILED, "".join(f"{name}: {cause}.\n" for name, cause in sorted(failures.items())).encode())


main()
