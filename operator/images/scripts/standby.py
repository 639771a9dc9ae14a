"""Connects a standby's instance to its source, and reports what it sees. The keeper runs it while there is an order.

The operator decides from these reports when a primary may hand over, and when a standby may be promoted.
"""
import fcntl
import json
import os
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from subprocess import SubprocessError

import standby_handover
from login import write_service
from repository import FILES, Failure, newest_wal
from standby_own import Local, Own
from standby_relay import Relay
from standby_source import WORK, Archive, Line, Watch, ask, larger, look_at_server, read_order
from view import DATA, NOTES, SCRIPTS, read, upstream, write
from wire import Row, wal_file

REPORT = NOTES / "standby"
# A primary gives a sign of life in its repository every 30 s, and a failover takes less.
SILENCE_SECONDS = 75
# Postgres asks for the next WAL file every 5 s.
RETRY_SECONDS = 6
FIGURES_SECONDS = 15
STUCK_SECONDS = 90
ANEW = "make the standby anew."


def offer(usable: list[Line]) -> None:
    """Tells standby-get.sh what to ask for. With a history that forks too early, Postgres would not even start."""
    archived = [(it, it.stanza) for it in sorted(usable, key=lambda it: it.timeline, reverse=True) if it.stanza]
    files = {f"{number:08X}.history": text for line, _ in reversed(archived) for number, text in line.history.items()}
    files["ends"] = "".join(wal_file(*end) + "\n" for line, _ in archived[:1] for end in line.ends().items())
    files["stanzas"] = "".join(f"{stanza['name']} {newest_wal(stanza)}\n" for _, stanza in archived)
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
        self.order, self.ordered = order, time.monotonic()
        self.relay, self.local = Relay(), Local()
        self.server = Watch(lambda: look_at_server(self.order["slot"] * (self.order["goal"] == "Follow")),
                            lambda: self.pause(5) if self.order["login"] else None)
        self.archive = Watch(Archive().look, lambda: self.pause(10) if self.order["archived"] else None)
        # When the source was seen at each position that is yet to be replayed.
        self.ahead: deque[tuple[float, int]] = deque(maxlen=10_000)
        self.current_at = 0.0
        # When a promotion first saw the source, and how far that had got.
        self.goal: tuple[float, int] | None = None
        self.done: object = None
        self.told: tuple[float, Row] = 0.0, {}

    def pause(self, usual: float) -> float | None:
        """Only the leader looks; and a replica of a former primary, until it may be rewound."""
        if led_by_another() and not self.order["wrote"]:
            return None
        return usual if self.order["goal"] == "Follow" else usual / 5

    def take(self, order: Row) -> None:
        if order["step"] != self.order["step"]:
            self.ordered, self.goal = time.monotonic(), None
        if order["login"] and (order["login"] != self.order["login"] or not self.told[1]):
            write_service("hugepg_standby", WORK, order["login"])
        self.order = order

    @property
    def watches(self) -> list[Watch]:
        return [it for it, wanted in [(self.server, "login"), (self.archive, "archived")] if self.order[wanted]]

    def lines(self) -> list[Line]:
        """The source may share its path with this cluster."""
        own_stanza = read(Path(FILES, "stanza"))
        return [line for it in self.watches if it.latest for line in it.latest.lines
                if (line.handed_over or {}).get("cluster") != self.order["cluster"]
                and (line.stanza or {}).get("name") != own_stanza]

    def round(self) -> Row:
        own, lines, goal, wrote = self.local.look(), self.lines(), self.order["goal"], self.order["wrote"]
        usable = [it for it in lines if own and own.can_follow(it) and (own.facts or not wrote)]
        following = goal in ("Follow", "Promote")
        # Through the relay, Patroni would rewind what this cluster itself has written.
        safe = not wrote or self.relay.process or own and (
            own.timeline > wrote or own.facts and any(not it.stanza and it.timeline > wrote for it in usable))
        self.relay.keep(self.order["login"] if following and safe else None)
        offer(usable * following)
        report: Row = {"step": self.order["step"], "trouble": self.trouble(own, lines),
                       "needs": larger(own.capacity if own else {}, *(it.capacity for it in usable))}
        if not (own and own.facts) or led_by_another():
            return report
        report |= {"timeline": own.timeline, "streaming": own.facts["streaming"]}
        if following:
            return report | self.lag(own, usable) | (self.judge(own, usable) if goal == "Promote" else {})
        if goal == "Check" and (report["trouble"] or not self.has_looked()):
            return report
        if self.done != (self.order["step"], own.timeline) and standby_handover.work(self.order, own):
            self.done = self.order["step"], own.timeline
        return report | {"trouble": "", "done": self.done == (self.order["step"], own.timeline)}

    def has_looked(self) -> bool:
        return all(it.latest and it.latest.began > self.ordered for it in self.watches)

    def trouble(self, own: Own | None, lines: list[Line]) -> str:
        sightings = {"The source": self.server.latest, "The source's repository": self.archive.latest}
        errors = [f"{name} cannot be read: {it.error.rstrip('.')}."
                  for name, it in sightings.items() if it and it.error]
        if errors or not (own and own.facts):
            return " ".join(errors)
        living = [it for it in lines if not it.stanza] or sorted(lines, key=lambda it: it.sign)[-1:]
        if any(it.system != own.system for it in living):
            return "The source is another database, or has had a major upgrade."
        if self.order["goal"] == "Check":
            return "The source is this cluster itself, or one that it has taken over from." * any(
                it.sign and not it.stanza and it.timeline <= own.timeline for it in living)
        if not all(map(own.can_follow, living)):
            return "The source has forked from this copy, which has WAL that the source never got. " + (
                "Save what you need of that, and " if self.order["wrote"] else "If no rewind mends that, ") + ANEW
        if self.archive.latest and not lines:
            return "The source's repository has nothing in that path yet."
        if any(it.end > own.replayed for it in living) and own.still > STUCK_SECONDS and not own.facts["paused"]:
            return "Replay stands still, and the leader's log says why. If the WAL that it needs is gone, " + ANEW
        return ""

    def lag(self, own: Own, usable: list[Line]) -> Row:
        """In seconds, the time since this copy last had all that a running source was seen to have."""
        now = time.monotonic()
        for watch in self.watches:
            seen = watch.latest.began if watch is self.server and watch.latest else watch.wrote
            ends = [it.end for it in usable if watch.latest and it in watch.latest.lines]
            if ends and seen > (self.ahead[-1][0] if self.ahead else self.current_at):
                self.ahead.append((seen, max(ends)))
        while self.ahead and self.ahead[0][1] <= own.replayed:
            self.current_at = self.ahead.popleft()[0]
        behind = max((it.end - own.replayed for it in usable), default=None)
        if not self.current_at and self.has_looked():
            self.current_at = now - (max(0, own.facts["age"] or 0) if behind is None or behind > 0 else 0)
        seconds = int(now - self.current_at) if self.current_at else None
        if seconds and seconds < SILENCE_SECONDS and not self.ahead:
            seconds = 0
        return {"lagSeconds": seconds, "lagBytes": behind and max(0, behind)}

    def judge(self, own: Own, usable: list[Line]) -> Row:
        """Only what was seen since the order counts."""
        if not self.has_looked():
            return {}
        now = time.monotonic()
        since, end = self.goal = self.goal or (now, max([own.replayed, *(it.end for it in usable)]))
        # Of the archive's newest file, only the beginning is known.
        caught_up = (own.replayed >= end + (0 if own.facts["streaming"] else 16 << 20)
                     or own.drained and now - since > RETRY_SECONDS)
        last = [it.handed_over["end"] for it in usable if it.handed_over and it.handed_over["timeline"] == own.timeline]
        if last and not any(it.timeline > own.timeline or it.sign and not it.stanza for it in usable):
            return {"source": "HandedOver", "done": own.replayed >= max(last), "caughtUp": caught_up}
        if any(it.wrote > self.ordered for it in self.watches):
            return {"source": "Writes", "caughtUp": caught_up}
        silent = all(now - it.quiet_since > SILENCE_SECONDS for it in self.watches)
        return {"source": "Silent" if silent else "Unclear", "caughtUp": caught_up}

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
