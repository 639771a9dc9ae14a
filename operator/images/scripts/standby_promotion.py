"""What a promotion rests on: how the source has behaved since the order, and whether all its WAL is replayed."""
import time

from standby_own import Own
from standby_source import SILENCE_SECONDS, Line, Watch
from wire import Row

# Postgres asks for the next WAL file every 5 s.
RETRY_SECONDS = 6
SEGMENT = 16 << 20


class Evidence:
    def __init__(self) -> None:
        self.ordered = time.monotonic()
        # When it first saw the source, and how far that had got.
        self.goal: tuple[float, int] | None = None

    def looked(self, watches: list[Watch]) -> bool:
        return bool(watches) and all(it.latest and it.latest.began > self.ordered for it in watches)

    def writes(self, watches: list[Watch]) -> bool:
        return any(it.wrote > self.ordered for it in watches)

    def of_source(self, own: Own, lines: list[Line], usable: list[Line], watches: list[Watch], witnessed: bool) -> Row:
        """Unless it has `witnessed` the source falling silent, it may have missed the news of an orderly stop."""
        last = [it.handed_over for it in usable if it.handed_over and it.handed_over["timeline"] == own.timeline]
        if last and not any(it.timeline > own.timeline and it.system == own.system or it.sign and not it.stanza
                            for it in lines):
            done = all(own.replayed >= it["end"] for it in last)
            return {"source": "HandedOver", "heir": last[0].get("heir"), "done": done}
        if self.writes(watches):
            return {"source": "Writes"}
        quiet = time.monotonic() - max(self.ordered, *(it.quiet_since for it in watches))
        if quiet <= SILENCE_SECONDS or not own.drained:
            return {"source": "Unclear"}
        stopped = any(it.stopped for it in sorted(usable, key=lambda it: it.written)[-1:])
        if stopped or own.ends_with_a_shutdown():
            return {"source": "Stopped"}
        return {"source": "Silent" if witnessed else "Unwitnessed"}

    def caught_up(self, own: Own, usable: list[Line], watches: list[Watch], archive: Watch) -> bool:
        """A source that writes on is never caught up with, so the goal then stays."""
        end = max([0, *(it.end + SEGMENT * bool(it.stanza) for it in usable)])
        if not self.goal or (end > self.goal[1] and not self.writes(watches)):
            self.goal = time.monotonic(), end
        # The archive's newest file may end before its last byte, or with half a record.
        exhausted = (own.drained and not own.facts["streaming"] and time.monotonic() - self.goal[0] > RETRY_SECONDS
                     and not (archive.latest and archive.latest.error))
        return own.replayed >= self.goal[1] - SEGMENT * exhausted or (own.stuck and not own.facts["applying"])
