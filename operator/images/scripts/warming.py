"""The keeper's part in warming: when to start a round, and how warm this replica is.

Each round is a process of its own, so that its memory is spent only while it runs.
"""
import os
import subprocess
import sys
import threading
import time

from pool import touch
from view import NOTES, SCRIPTS, View, is_member_slot, read, slot_of, write
from wire import Session, get_in, literal

SESSION = "hugepg-warming"
OFFERED = NOTES / "hot"
# The names of the newest list, and of the one before it.
LATEST = OFFERED / "latest"
# The postmaster's pid, the hot blocks that it holds, and all hot blocks.
WARMTH = NOTES / "warmth"
ERRORS = NOTES / "warming-errors"
# The last postmaster whose pages were touched. It outlasts the keeper, which starts anew when its scripts change.
TOUCHED = NOTES / "touched"

LIST_SECONDS = 60
# A new primary has other things to do, and its clients have yet to show what is hot.
FIRST_LIST_SECONDS = 20
ASK_SECONDS = 5
KNOWN_SECONDS = 600
# A smaller change of the percentage is not worth a write to the API server.
STEP = 3


def read_rate() -> int | None:
    """The spec's limit in bytes a second, if it has one."""
    return int(read(SCRIPTS / "warming-rate") or 0) or None


class FirstTouch:
    """Has each new postmaster's huge pages cleared before its clients come to them."""

    def __init__(self) -> None:
        self.postmaster = int(read(TOUCHED) or 0)
        self.thread = threading.Thread()

    def done(self, view: View) -> bool:
        if view.own and view.postmaster != self.postmaster:
            self.postmaster = view.postmaster
            self.thread = threading.Thread(target=self.run, args=[view.postmaster], daemon=True)
            self.thread.start()
            self.thread.join(0.5)
        return not self.thread.is_alive()

    def run(self, postmaster: int) -> None:
        try:
            with get_in(name=SESSION, patience=60) as session:
                touch(session)
            write(TOUCHED, str(postmaster).encode())
        except OSError as error:
            print("hugepg: huge pages will be cleared at first use, after", repr(error), file=sys.stderr, flush=True)


class Warming:
    def __init__(self) -> None:
        self.round: subprocess.Popen[bytes] | None = None
        self.due = time.monotonic()
        self.followed = ""
        self.led = False
        self.warmth: int | None = None

    def update(self, view: View, primary: Session | None) -> None:
        now = time.monotonic()
        wanted = not (SCRIPTS / "warming-off").exists()
        self.note_warmth(view, wanted)
        if self.round:
            if self.round.poll() is None and wanted and view.standby != self.led:
                return
            failed = bool(self.round.returncode)
            self.round.terminate()
            self.round.wait()
            self.round, self.due = None, max(self.due, now + ASK_SECONDS)
            if failed:
                raise RuntimeError("warming: " + "".join(read(ERRORS).splitlines()[-1:]))
        if view.own and view.leads != self.led:
            self.led, self.due = view.leads, now + (FIRST_LIST_SECONDS if view.leads else 0)
            LATEST.unlink(missing_ok=True)
        if not wanted or not view.own or now < self.due:
            return
        self.due = now + ASK_SECONDS
        if view.leads and any(is_member_slot(slot_of(sender["name"])) for sender in view.own["senders"]):
            self.due = now + LIST_SECONDS
            self.start("hotset.py")
        elif primary and view.sender:
            latest = primary.run(f"select pg_read_file({literal(str(LATEST))}, true)")[0][0]
            if latest and f"{view.postmaster} {latest}" != self.followed:
                self.followed = f"{view.postmaster} {latest}"
                self.start("warm.py")

    def start(self, script: str) -> None:
        with ERRORS.open("wb") as errors:
            self.round = subprocess.Popen([sys.executable, "-B", "-S", SCRIPTS / script], stderr=errors)
        os.setpriority(os.PRIO_PROCESS, self.round.pid, 10)

    def note_warmth(self, view: View, wanted: bool) -> None:
        noted = [int(number) for number in read(WARMTH).split()]
        if not (wanted and view.standby and noted[:1] == [view.postmaster]
                and (self.round or time.time() - WARMTH.stat().st_mtime < KNOWN_SECONDS)):
            self.warmth = None
            return
        percent = round(100 * noted[1] / noted[2]) if noted[2] else 100
        if self.warmth is None or abs(percent - self.warmth) >= STEP:
            self.warmth = percent
