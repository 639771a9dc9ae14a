"""How full the instance's volumes are, and will soon be. The operator grows them by this."""
import json
import os
import socket
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

VOLUMES = {"data": Path("/var/lib/postgresql/data"), "wal": Path("/var/lib/postgresql/wal")}
COPYING = VOLUMES["data"] / "pgdata.copying"
WINDOW_SECONDS = 30
# A cloud takes about this long to grow a volume.
AHEAD_SECONDS = 120
# Each change of the report is a write to the API server, so it moves in twentieths of the volume.
STEPS = 20


def measure(volume: Path) -> tuple[int, int]:
    """Its size, and the bytes that can still be written."""
    facts = os.statvfs(volume)
    return facts.f_blocks * facts.f_frsize, facts.f_bavail * facts.f_frsize


def expect(data_bytes: int) -> None:
    """For a restore, beside which no keeper runs. If this does not arrive, its next attempt says it again."""
    import kubeapi

    report = {"filling": {"data": {"size": measure(VOLUMES["data"])[0], "needed": data_bytes}}}
    with suppress(OSError):
        kubeapi.annotate(socket.gethostname(), "hugepg.io/report", json.dumps(report))


class Space:
    def __init__(self) -> None:
        self.history: dict[str, deque[tuple[float, int]]] = {name: deque() for name in VOLUMES}
        self.filling: dict[str, dict[str, int]] = {}

    def update(self) -> int:
        """Returns the free bytes of the fullest volume."""
        now, frees = time.monotonic(), []
        for name, volume in VOLUMES.items():
            if volume.exists():
                size, free = measure(volume)
                frees.append(free)
                self.note(name, size, size - free, now)
        return min(frees)

    def note(self, name: str, size: int, used: int, now: float) -> None:
        history = self.history[name]
        # A copy of the primary is fast, and ends at a size that the others already hold.
        if COPYING.exists():
            history.clear()
        history.append((now, used))
        while history[0][0] < now - WINDOW_SECONDS:
            history.popleft()
        # A short burst must not double a volume.
        ahead = min(size // 4, max(0, used - history[0][1]) * AHEAD_SECONDS // WINDOW_SECONDS)
        step = max(1, size // STEPS)
        needed = -(-(used + ahead) // step) * step
        last = self.filling.get(name)
        if needed <= size // 2:
            self.filling.pop(name, None)
        elif not last or last["size"] != size or not last["needed"] - step <= needed <= last["needed"]:
            self.filling[name] = {"size": size, "needed": needed}
