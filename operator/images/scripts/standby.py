"""Connects a standby's instance to its source, and reports what it sees. The keeper runs it while there is an order.

The operator decides from these reports when a primary may hand over, and when a standby may be promoted.
"""
import fcntl
import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from subprocess import SubprocessError

import standby_handover
from login import write_service
from repository import FILES, Failure, newest_wal
from standby_heirs import FORMER_PRIMARY, Heir, heirs_at_source
from standby_lag import Lag
from standby_own import Local, Own, lacks_room
from standby_promotion import Evidence
from standby_relay import Relay
from standby_source import WORK, Archive, Line, Sighting, Watch, ask, larger, look_at_server, read_order
from view import DATA, NOTES, SCRIPTS, read, upstream, write
from wire import Row, wal_file

REPORT = NOTES / "standby"
FIGURES_SECONDS = 15
LOOK_SECONDS = 5
KEEPING_A_SLOT = ("Quiesce", "HandOver", "Follow")
ANEW = "make the standby anew."


def offer(usable: list[Line]) -> None:
    """Tells standby-get.sh what to ask for. With a history that forks too early, Postgres would not even start."""
    archived = [(it, it.stanza) for it in sorted(usable, key=lambda it: it.timeline, reverse=True) if it.stanza]
    files = {f"{number:08X}.history": text for line, _ in reversed(archived) for number, text in line.history.items()}
    files["ends"] = "".join(wal_file(*end) + "\n" for line, _ in archived[:1] for end in line.ends().items())
    files["stanzas"] = "".join(f"{stanza['name']} {newest_wal(stanza)}\n" for _, stanza in archived)
    # While the server stops, pg_control is behind its replay, and a fork looks as if it could be followed.
    for withdrawn in (it for it in WORK.glob("*.history") if it.name not in files):
        withdrawn.unlink()
    for name, text in files.items():
        if read(WORK / name) != text:
            write(WORK / name, text.encode())


def led_by_another() -> bool:
    """A promoted server keeps its last upstream in its configuration."""
    return (DATA / "standby.signal").exists() and upstream() is not None


def scripts() -> list[str]:
    return [read(path) for path in sorted(SCRIPTS.glob("standby*.py"))]


class Follower:
    def __init__(self, order: Row) -> None:
        self.order, self.evidence, self.heir = order, Evidence(), Heir(order["cluster"])
        self.relay, self.local, self.lag = Relay(), Local(), Lag()
        self.server = Watch(self.look, lambda: self.pause(LOOK_SECONDS) if self.order["login"] else None)
        self.archive = Watch(Archive().look, lambda: self.pause(10) if self.reads_archive else None)
        # The last step of a hand-over that is done, and where the WAL then ended.
        self.done: tuple[object, int] = None, 0
        # A time by which the last stream had not ended, or had only just.
        self.streamed, self.streaming = -float("inf"), False
        # The same, of a stream from the source itself.
        self.heard, self.leading = -float("inf"), False
        self.told: tuple[float, Row] = 0.0, {}

    def look(self) -> Sighting:
        """Replicas look too, as they may come to lead, and Patroni checks each against the source."""
        return look_at_server(self.order["slot"] * (self.order["goal"] in KEEPING_A_SLOT and not led_by_another()))

    @property
    def reads_archive(self) -> bool:
        """Only the leader does; and a replica of a former primary, until it may be rewound."""
        return bool(self.order["archived"] and (self.order["wrote"] or not led_by_another()))

    def pause(self, usual: float) -> float:
        return usual if self.order["goal"] == "Follow" else usual / 5

    def take(self, order: Row) -> None:
        if order["step"] != self.order["step"]:
            self.evidence = Evidence()
        if order["login"] and (order["login"] != self.order["login"] or not self.told[1]):
            write_service("hugepg_standby", WORK, order["login"])
        self.order = order

    @property
    def watches(self) -> list[Watch]:
        return [it for it, wanted in [(self.server, "login"), (self.archive, "archived")] if self.order[wanted]]

    @property
    def witnessed(self) -> bool:
        return bool(self.archive.attended or self.heard > self.server.quiet_since - LOOK_SECONDS)

    def lines(self) -> list[Line]:
        """The source may share its path with this cluster. What a store has listed stands while it fails."""
        own_stanza = read(Path(FILES, "stanza"))
        sightings = [it.good if it is self.archive else it.latest for it in self.watches]
        return [line for it in sightings if it for line in it.lines
                if line.writer != self.order["cluster"] and (line.stanza or {}).get("name") != own_stanza]

    def connect(self, own: Own | None, usable: list[Line], server: list[Line]) -> bool:
        """Returns whether it holds WAL back: Postgres shuts down at that of a server with larger settings."""
        wrote = self.order["wrote"]
        # Through the relay, Patroni would rewind what this cluster itself has written.
        safe = not wrote or self.relay.process or own and (
            own.timeline > wrote["timeline"] or any(not it.stanza and it.timeline > own.timeline for it in usable))
        if own and not own.facts:
            own.forget_forks()
        # What the source has announced comes with a new server, and so with a new connection.
        streaming = bool(own and own.facts.get("streaming"))
        if streaming or self.streaming:
            self.streamed = time.monotonic()
        if (streaming or self.streaming) and self.leading:
            self.heard = self.streamed
        self.streaming, self.leading = streaming, not led_by_another()
        latest = self.server.latest
        unchanged = latest and latest.began > self.streamed and not latest.error
        known = bool(latest and (streaming or unchanged))
        admitting = known and not lacks_room(*(it.present if unchanged else it.capacity for it in server))
        self.relay.keep(self.order["login"] if safe else None, admitting)
        if lacks_room(*(it.present for it in usable)):
            return True
        offer(usable)
        return False

    def round(self) -> Row:
        own, lines, goal, wrote = self.local.look(), self.lines(), self.order["goal"], self.order["wrote"]
        usable = [it for it in lines if own and own.can_follow(it, wrote) and (own.facts or not wrote)]
        last_answer = self.server.good.lines if self.server.good else []
        server = [it for it in last_answer if own and it.system == own.system]
        following, looked = goal in ("Follow", "Promote"), self.evidence.looked(self.watches)
        held = following and self.connect(own, usable, server)
        if not following:
            self.relay.keep(None)
            offer([])
        report: Row = {"step": self.order["step"], "trouble": self.trouble(own, lines, held),
                       "needs": larger(own.capacity if own else {}, *(it.capacity for it in usable + server))}
        if not (own and own.facts) or led_by_another():
            return report
        report |= {"timeline": own.timeline, "streaming": own.facts["streaming"]}
        if following:
            self.heir.enlist(own.system)
            report |= self.lag.measure(own, usable, self.watches) if all(it.latest for it in self.watches) else {}
            if goal == "Promote" and looked:
                report |= self.evidence.of_source(own, lines, usable, self.watches, self.witnessed)
                heirs = (report.get("heir") or "").split("_")
                if len(heirs) > 1 and self.order["cluster"] in heirs and not wrote:
                    report |= self.heir.claim(own.system, own.timeline, set(heirs))
                report["caughtUp"] = self.evidence.caught_up(own, usable, self.watches, self.archive) and not held
            return report
        if goal == "Check" and (report["trouble"] or not looked):
            return report
        if goal == "Check" and not self.order["login"]:
            report |= heirs_at_source(own, lines, self.order)
            if report["trouble"]:
                return report
        step = self.order["step"], own.timeline
        if self.done[0] != step and (end := standby_handover.work(self.order, own)):
            self.done = step, end
        return report | {"trouble": "", "done": self.done[0] == step, "end": self.done[1],
                         "sourceCluster": "".join(it.cluster for it in lines)}

    def trouble(self, own: Own | None, lines: list[Line], held: bool) -> str:
        sightings = {"The source": self.server.latest, "The source's repository": self.archive.latest}
        errors = [f"{name} cannot be read: {it.error.rstrip('.?')}."
                  for name, it in sightings.items() if it and it.error]
        if self.order["login"] and not shutil.which("pgbouncer"):
            errors.append("Streaming needs PgBouncer in the image. Rebuild the image, or remove sourceSecret.")
        if errors or not (own and own.facts):
            return " ".join(errors)
        living = [it for it in lines if not it.stanza] or sorted(lines, key=lambda it: it.written)[-1:]
        if any(it.system != own.system for it in living):
            return "The source is another database, or has had a major upgrade."
        if self.order["goal"] == "Check":
            if any(it.cluster == self.order["cluster"] for it in living):
                return "The source is this cluster itself."
            return FORMER_PRIMARY * any(it.precedence < self.order["precedence"] for it in living if not it.stanza)
        if not all(own.can_follow(it, self.order["wrote"]) for it in living):
            return "The source has forked from this copy, which has WAL that the source never got. " + (
                "Save what you need of that, and " if self.order["wrote"] else "If no rewind mends that, ") + ANEW
        # A source that is itself a standby has no stanza.
        if self.archive.latest and (not lines or any(it.sign for it in living)) and not any(
                it.stanza and it.system == own.system for it in lines):
            return "The repository has no WAL of this database. If that lasts, check spec.standby.repository.path."
        if held:
            return "The source has raised a setting that sizes shared memory. Replay goes on once the pods have grown."
        if any(it.end > own.replayed for it in living) and own.stuck:
            return "Replay stands still, and the leader's log says why. If the WAL that it needs is gone, " + ANEW
        return ""

    def tell(self, report: Row) -> None:
        """Each report costs a write to the API server, and a reconcile."""
        told, last = self.told
        news = any(last.get(key) != report.get(key) for key in report.keys() | last.keys() if not key.startswith("lag"))
        if news or time.monotonic() - told > FIGURES_SECONDS:
            self.told = time.monotonic(), report
            write(REPORT, json.dumps(report).encode())

    def run(self) -> None:
        loaded = scripts()
        while (order := read_order()) and scripts() in (loaded, []):
            self.take(order)
            try:
                self.tell(self.round())
            except (Failure, OSError, SubprocessError) as error:
                self.tell({"step": order["step"], "trouble": " ".join(str(error).split())})
            time.sleep(1 if order["goal"] == "Follow" else 0.3)
        self.relay.keep(None)
        if not order and self.order["slot"] and not led_by_another():
            with suppress(SubprocessError):
                ask(f"DROP_REPLICATION_SLOT {self.order['slot']} WAIT")


WORK.mkdir(exist_ok=True)
with suppress(BlockingIOError):
    fcntl.flock(os.open(WORK / "lock", os.O_WRONLY | os.O_CREAT), fcntl.LOCK_EX | fcntl.LOCK_NB)
    if first := read_order():
        Follower(first).run()
