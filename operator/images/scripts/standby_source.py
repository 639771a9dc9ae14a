"""What a standby sees of its source: through a replication connection, and in its repository."""
import json
import os
import re
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from repository import FILES, Failure, error_in, info, listing, newest_wal, pgbackrest
from view import read
from wire import Row, lsn, position

WORK = Path("/tmp/standby")
SERVICE = "service=hugepg_standby"
CONFIG = f"--config={FILES}standby.conf"
CAPACITY = ["max_connections", "max_locks_per_transaction", "max_worker_processes", "max_prepared_transactions",
            "max_wal_senders"]
# Anything else is an answer, and so a sign of life.
NO_SERVER = re.compile(r"timeout expired|timed out|Connection refused|No route|unreachable|could not translate host"
                       r"|closed the connection|Connection reset|SSL SYSCALL")
NO_STORE = re.compile(r"HostConnectError|\[049]|unable to (connect|get address)|timeout|failed with 5\d\d")
ADVICE = {
    "no pg_hba.conf entry": ". That is usual while the source hands over. Otherwise add a line for replication to its"
                            " spec.postgres.hba",
    "password authentication failed": ". Correct username and password in the sourceSecret",
}
STORE_SECONDS = 25
# A primary gives a sign of life in its repository every 30 s, and a failover takes less.
SILENCE_SECONDS = 75


def read_order() -> Row:
    order = read(Path(FILES, "standby.json"))
    login = json.loads(read(Path(FILES, "standby-source.json")) or "null")
    return {"wrote": None, **json.loads(order), "login": login} if order else {}


def ends_in(history: str) -> dict[int, int]:
    """Where each earlier timeline ended."""
    return {int(number): lsn(end) for number, end in re.findall(r"(?m)^(\d+)\t(\S+)", history)}


@dataclass
class Line:
    """One database's WAL, as far as the source has it.

    `sign` is when it last showed that it takes writes. `written` is the same, and outlasts a hand-over.
    `history` has the timelines' history files. `present` has the settings that its WAL may need so far, and `capacity`
    also those that it has announced. `cluster` is the one that answers, and `writer` the one that wrote the stanza.
    `precedence` is that cluster's, as in the operator's ledger.
    """

    system: str
    timeline: int
    end: int
    sign: float = 0
    handed_over: Row | None = None
    capacity: dict[str, int] = field(default_factory=dict)
    history: dict[int, str] = field(default_factory=dict)
    stanza: Row | None = None
    cluster: str = ""
    written: float = 0
    present: dict[str, int] = field(default_factory=dict)
    stopped: bool = False
    writer: str = ""
    precedence: int = 0

    def ends(self) -> dict[int, int]:
        return ends_in(self.history.get(self.timeline, ""))


@dataclass
class Sighting:
    """`began` is on the monotonic clock."""

    began: float
    lines: list[Line] = field(default_factory=list)
    error: str = ""
    silent: bool = False


def larger(*capacities: Row) -> dict[str, int]:
    return {name: max(int(it.get(name, 0)) for it in capacities) for name in CAPACITY} if any(capacities) else {}


def ask(*commands: str) -> subprocess.CompletedProcess[str]:
    """As a WAL sender, which takes none of the source's max_connections."""
    return subprocess.run(["psql", "-XAtw", f"--dbname={SERVICE} replication=true", *("-c" + it for it in commands)],
                          env={**os.environ, "LC_ALL": "C", "PGAPPNAME": "hugepg-standby"}, capture_output=True,
                          text=True, errors="replace", timeout=30, check=False)


def look_at_server(slot: str) -> Sighting:
    began = time.monotonic()
    try:
        shown = ["in_hot_standby", *CAPACITY, "hugepg.notice", "hugepg.cluster", "hugepg.precedence"]
        done = ask("IDENTIFY_SYSTEM", *("SHOW " + name for name in shown))
        answers = done.stdout.splitlines()
        if len(answers) < 2 + len(CAPACITY):
            error = " ".join(re.sub(r"^psql: error: |password retrieved .*", "", done.stderr).split())[:400]
            advice = "".join(words for sign, words in ADVICE.items() if sign in error)
            return Sighting(began, error=error + advice, silent=bool(NO_SERVER.search(error)))
        system, timeline, end, _ = answers[0].split("|")
        told = dict(zip(shown, answers[1:], strict=False))
        notice, present = dict(re.findall(r"(\w+)=(\w+)", told.get("hugepg.notice", ""))), larger(told)
        line = Line(system, int(timeline), lsn(end), began if answers[1] == "off" else 0,
                    capacity=larger(present, notice), cluster=told.get("hugepg.cluster", ""), present=present,
                    precedence=int(told.get("hugepg.precedence", 0)))
        if answers[1] == "on" and notice.get("handed_over") == timeline:
            line.handed_over = {"timeline": line.timeline, "end": max(line.end, int(notice.get("end", 0))),
                                "heir": notice.get("heir")}
        if line.timeline > 1:
            history = ask(f"TIMELINE_HISTORY {timeline}").stdout.partition("|")[2]
            if not history:
                return Sighting(began, error="it stopped answering, as in a restart")
            line.history[line.timeline] = history
        if slot and not re.match(r"physical\|\w", ask("READ_REPLICATION_SLOT " + slot).stdout):
            # One that has lost its WAL has no position.
            ask("DROP_REPLICATION_SLOT " + slot, f"CREATE_REPLICATION_SLOT {slot} PHYSICAL (RESERVE_WAL)")
        return Sighting(began, [line])
    except subprocess.TimeoutExpired:
        return Sighting(began, error="it timed out", silent=True)


def wait_for_store(began: float) -> None:
    if time.monotonic() - began > STORE_SECONDS:
        raise Failure(f"timeout after {STORE_SECONDS} seconds")


class Archive:
    """The stanzas in the source's path. A file is read again only once it has changed."""

    def __init__(self) -> None:
        self.files: dict[str, tuple[object, str]] = {}
        self.began = 0.0

    def impatient(self) -> None:
        wait_for_store(self.began)

    def file(self, stanza: Row, listed: Row, name: str) -> str:
        path = f"archive/{stanza['name']}/{stanza['archive'][-1]['id']}/{name}"
        if name in listed and self.files.get(path, [None])[0] != listed[name]:
            self.files[path] = listed[name], pgbackrest(CONFIG, "repo-get", path, each_second=self.impatient)
        return self.files.get(path, (None, ""))[1]

    def line(self, stanza: Row) -> Line:
        self.began = time.monotonic()
        listed, newest = listing(stanza, "", CONFIG, each_second=self.impatient), newest_wal(stanza) or "0" * 24
        history = {int(name[:8], 16): self.file(stanza, listed, name) for name in listed if name.endswith(".history")}
        handed_over = json.loads(self.file(stanza, listed, "handed-over") or "null")
        # A timeline that began before its stanza did has its history only in the keeper's sign of life.
        alive: Row = {}
        with suppress(ValueError):
            alive = json.loads(self.file(stanza, listed, "alive"))
        told = {int(number): text for number, text in alive.get("history", {}).items()}
        history = told | history
        written, timeline = listed.get("alive", {}).get("time", 0), max([int(newest[:8], 16), *history])
        # A new timeline's server may have the announced settings, and has yet to say so.
        present = larger(alive.get("present" if timeline == max(told, default=1) else "capacity", {}))
        return Line(str(stanza["db"][-1]["system-id"]), timeline, position(newest) << 24, 0 if handed_over else written,
                    handed_over, larger(alive.get("capacity", {}), present), history, stanza, written=written,
                    present=present, stopped=alive.get("stopped", False),
                    writer=(handed_over or alive).get("cluster", ""), precedence=int(alive.get("precedence") or 0))

    def look(self) -> Sighting:
        self.began = began = time.monotonic()
        try:
            found = info(CONFIG, each_second=self.impatient)
            readable = [it for it in found if it["db"] and it["archive"] and not error_in(it)]
            if not readable and (error := "".join(map(error_in, found[:1]))):
                raise Failure(error)
            return Sighting(began, [self.line(it) for it in readable])
        except Failure as failure:
            error = " ".join(str(failure).split())
            return Sighting(began, error=error, silent=bool(NO_STORE.search(error)))


class Watch:
    """Looks in a thread of its own, as one way to the source may hang while the other works."""

    def __init__(self, look: Callable[[], Sighting], pause: Callable[[], float | None]) -> None:
        self.latest: Sighting | None = None
        self.good: Sighting | None = None
        # When a look began that found writes; and since when every look has found no life.
        self.wrote = -float("inf")
        self.quiet_since = time.monotonic()
        # The stanza that has shown a new sign of life, and has been within reach ever since.
        self.attended = ""
        threading.Thread(target=self.run, args=(look, pause), daemon=True).start()

    def run(self, look: Callable[[], Sighting], pause: Callable[[], float | None]) -> None:
        while True:
            seconds = pause()
            if seconds is None:
                self.latest, self.good, self.quiet_since, self.attended = None, None, time.monotonic(), ""
            elif self.latest is None or time.monotonic() - self.latest.began > seconds:
                try:
                    self.note(look())
                except (ValueError, LookupError, OSError) as error:
                    self.note(Sighting(time.monotonic(), error=repr(error)[:200]))
            time.sleep(0.2)

    def note(self, sighting: Sighting) -> None:
        for line in sighting.lines:
            if line.stanza is None:
                self.wrote = sighting.began if line.sign else self.wrote
                self.quiet_since = time.monotonic()
            elif self.good and line.sign and not any(
                    it.stanza and (it.stanza["name"], it.sign) == (line.stanza["name"], line.sign)
                    for it in self.good.lines):
                # The write came at some time after the last look.
                self.wrote, self.quiet_since, self.attended = self.good.began, time.monotonic(), line.stanza["name"]
        listed = any(it.stanza and it.stanza["name"] == self.attended for it in sighting.lines)
        if not sighting.error and (self.latest is None or self.latest.error or not listed):
            self.attended = ""
        if sighting.error and not sighting.silent:
            self.quiet_since = time.monotonic()
        self.latest, self.good = sighting, self.good if sighting.error else sighting
