"""Whether a replica follows its primary; and if it does not, what helps, and whether it ever will."""
import shutil
import time
from collections import deque

from view import DATA, NOTES, POD, STANDBY_ORDER, View, read, slot_of, write
from wire import Session, position

# Shared with wal-get.sh: where the primary's WAL begins, what Postgres last asked for, and whether the store failed.
OLDEST = NOTES / "oldest"
WANTED = NOTES / "wanted"
STORE_FAILED = NOTES / "store-failed"
PREFETCHED = DATA.parent / "spool"

# How long it serves reads without streaming: while a primary answers, and while none does, as in a failover.
GRACE_SECONDS = 8
GRACE_WITHOUT_PRIMARY_SECONDS = 45
STUCK_SECONDS = 20
STUCK_ATTEMPTS = 3
NEW_SLOT_SECONDS = 10


class Following:
    def __init__(self) -> None:
        self.current = False
        self.behind = False
        self.stuck: str | None = None
        self.streamed = -float("inf")
        self.progressed = time.monotonic()
        self.recent: deque[int] = deque(maxlen=3)
        self.provided_for = -float("inf")
        self.attempts = 0
        self.last_attempt = 0
        self.nudged = 0.0

    def update(self, view: View, primary: Session | None) -> None:
        now = time.monotonic()
        self.judge_reads(view, now)
        sender = view.sender
        if primary is None or view.primary is None or (sender and sender["steady"]):
            self.reset(now)
            if OLDEST.exists():
                OLDEST.unlink()
                shutil.rmtree(PREFETCHED, ignore_errors=True)
        else:
            oldest = primary.row("select min(substr(name, 9)) as it from pg_ls_waldir() where name ~ '^[0-9A-F]{24}$'")
            write(OLDEST, oldest["it"].encode())
            self.judge_progress(view, position("0" * 8 + oldest["it"]), now)
        if primary and view.primary and not view.primary["replica"] and view.state == "starting" \
                and now - self.nudged > 3:
            # A rewound copy opens only past the primary's next record, and an idle primary writes none.
            primary.run("select pg_log_standby_snapshot()")
            self.nudged = now

    def judge_reads(self, view: View, now: float) -> None:
        """Data that stands still while a primary moves on must not be served."""
        if view.sender or (view.state == "ready" and not view.standby):
            self.current, self.behind, self.streamed = True, False, now
        elif view.upstream is None:
            # With no leader there is nothing newer, unless this copy had already fallen behind.
            self.current = view.state == "ready" and (not self.behind or STANDBY_ORDER.exists())
        elif now - self.streamed > (GRACE_SECONDS if view.primary else GRACE_WITHOUT_PRIMARY_SECONDS):
            self.current, self.behind = False, self.behind or view.primary is not None

    def judge_progress(self, view: View, oldest: int, now: float) -> None:
        """Postgres runs restore_command whenever it cannot stream, so one that keeps asking for a file is stuck."""
        wanted = read(WANTED)
        if len(wanted) != 24 or view.primary is None:
            return
        if view.primary["free_sender"] and any(slot["name"] == slot_of(POD) for slot in view.primary["slots"]):
            self.provided_for = now
        # A new copy would meet the same lack of a WAL sender or a slot. A void slot is only gone until it is made anew.
        if position(wanted) not in self.recent or now - self.provided_for > NEW_SLOT_SECONDS:
            self.recent.append(position(wanted))
            self.reset(now)
        attempt = WANTED.stat().st_mtime_ns
        self.attempts += attempt != self.last_attempt
        self.last_attempt = attempt
        if self.attempts > STUCK_ATTEMPTS and now - self.progressed > STUCK_SECONDS:
            lacking = "STORE_AWAY" if STORE_FAILED.exists() else "WAL_LOST"
            self.stuck = lacking if position(wanted) < oldest else "FORKED"

    def reset(self, now: float) -> None:
        self.stuck, self.attempts, self.progressed = None, 0, now
