"""How far a standby is behind its source."""
import time
from collections import deque

from standby_own import Own
from standby_source import SILENCE_SECONDS, Line, Watch
from wire import Row


class Lag:
    def __init__(self) -> None:
        # When the source was seen at each position that is yet to be replayed.
        self.ahead: deque[tuple[float, int]] = deque(maxlen=10_000)
        self.current_at: float | None = None

    def measure(self, own: Own, usable: list[Line], watches: list[Watch]) -> Row:
        """In seconds, the time since this copy last had all that a running source was seen to have."""
        now = time.monotonic()
        behind = max((it.end - own.replayed for it in usable), default=None)
        if self.current_at is None:
            self.current_at = now - (max(0, own.facts["age"] or 0) if behind is None or behind > 0 else 0)
        for watch in watches:
            for line in (it for it in usable if watch.latest and it in watch.latest.lines):
                seen = watch.wrote if line.stanza or not watch.latest else watch.latest.began
                last, end = self.ahead[-1] if self.ahead else (self.current_at, 0)
                if seen > last and (line.sign or not line.stanza):
                    self.ahead.append((seen, max(end, line.end)))
        while self.ahead and self.ahead[0][1] <= own.replayed:
            self.current_at = self.ahead.popleft()[0]
        seconds = int(now - self.current_at)
        return {"lagSeconds": seconds if self.ahead or not usable or seconds > SILENCE_SECONDS else 0,
                "lagBytes": behind and max(0, behind)}
