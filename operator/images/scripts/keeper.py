"""Runs beside Patroni, and does what must go on while the operator is down.

It has replication slots follow the primary, helps a replica to catch up, keeps it warm, answers the readiness probe,
marks how far the archive restores, and runs an import. What only the operator can mend, it reports in an annotation on
its pod. With --detach it returns at once, which is how the operator starts it in a container that lacks it.
"""
import fcntl
import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from archiving import Archiving
from errands import UPDATE_FAILURE, Errands
from following import Following
from slots import Slots
from space import Space
from view import COPYING, DATA, NOTES, SCRIPTS, Line, View, look, read, write
from warming import FirstTouch, Warming

READINESS_PORT = 8009
REPORT = "hugepg.io/report"
PYTHON = [sys.executable, "-B", "-S"]


def check_control_file(view: View) -> None:
    """Patroni trusts whatever pg_control holds, so the errors that follow name anything but the cause."""
    if view.state != "stopped" or not (DATA / "postmaster.opts").exists():
        return
    # Another major version's pg_controldata finds every checksum wrong.
    major = subprocess.check_output(["pg_controldata", "--version"], text=True).split()[2].split(".")[0]
    if read(DATA / "PG_VERSION").strip() != major:
        return
    # A reader may see half of a write.
    for _ in range(2):
        answer = subprocess.run(["pg_controldata"], env={**os.environ, "LC_ALL": "C"}, capture_output=True, check=False)
        if answer.returncode < 0 or (answer.returncode == 0 and b"CRC checksum" not in answer.stdout + answer.stderr):
            return
        time.sleep(0.1)
    print("hugepg: pg_control is missing or corrupt", file=sys.stderr, flush=True)


def on_transparent_huge_pages() -> bool:
    """Whether the kernel gives them to what backends allocate: by itself, or because glibc asks."""
    mode = read(Path("/sys/kernel/mm/transparent_hugepage/enabled"))
    asked = re.findall(r"glibc\.malloc\.hugetlb=(\w+)", read(NOTES / "tunables"))[-1:] == ["1"]
    glibc = [int(part) for part in re.findall(r"\d+", read(NOTES / "glibc"))]
    allowed = "THP_enabled:\t0" not in read(Path("/proc/self/status"))
    return allowed and ("[always]" in mode or ("[madvise]" in mode and asked and glibc >= [2, 35]))


class Keeper:
    def __init__(self) -> None:
        self.own, self.upstream = Line(), Line()
        self.following, self.slots, self.archiving = Following(), Slots(), Archiving()
        self.space, self.first_touch, self.warming = Space(), FirstTouch(), Warming()
        self.errands = Errands()
        self.ready = False
        self.report = ""
        self.described = threading.Event()
        self.complaints: set[str] = set()

    def round(self) -> None:
        self.attempt(self.note_free_space)
        view = look(self.own, self.upstream)
        self.attempt(lambda: self.following.update(view, self.upstream.session))
        # A server that is too busy to answer is still ready. Writes do not wait for the first touch.
        touched = self.first_touch.done(view) or not view.standby
        self.ready = view.state == "ready" and self.following.current and touched
        self.attempt(lambda: self.slots.update(view))
        self.attempt(lambda: self.archiving.update(view, self.own.session))
        self.attempt(lambda: self.warming.update(view, self.upstream.session))
        self.attempt(lambda: self.errands.update(view))
        self.attempt(lambda: check_control_file(view))
        self.attempt(lambda: self.describe(view))

    def note_free_space(self) -> None:
        """The operator reads this over SQL: the free blocks of the fullest volume, and their size."""
        write(Path("/tmp/volume-free"), f"{self.space.update() // 1024} 1024\n".encode())

    def attempt(self, duty: Callable[[], None]) -> None:
        """One duty's failure holds up no other."""
        try:
            duty()
        except Exception as error:
            self.own.close()
            self.upstream.close()
            if repr(error) not in self.complaints and len(self.complaints) < 100:
                self.complaints.add(repr(error))
                print("hugepg: the keeper will try again after", repr(error), file=sys.stderr, flush=True)

    def describe(self, view: View) -> None:
        self.report = json.dumps({
            "stuck": self.following.stuck,
            "outOfMemory": int(read(NOTES / "out-of-memory") or 0),
            "slotsNeedRestart": view.state == "ready" and self.slots.too_late_for == view.postmaster,
            "slotError": self.slots.error[:200],
            "filling": self.space.filling,
            "warmth": self.warming.warmth,
            "copying": read(COPYING),
            "importing": self.errands.importing,
            "standby": self.errands.standby,
            "upgrade": {"failure": read(UPDATE_FAILURE) or None},
            "transparentHugePages": on_transparent_huge_pages(),
            "failedQueries": read(NOTES / "failed-queries").splitlines()[:5] if any(SCRIPTS.glob("queries-*")) else [],
        })
        self.described.set()

    def publish(self) -> None:
        """In a process of its own, so that an HTTP client's memory is spent only for a moment."""
        published = ""
        while True:
            if (report := self.report) != published:
                command = [*PYTHON, str(SCRIPTS / "kubeapi.py"), REPORT, report]
                if subprocess.run(command, stderr=subprocess.DEVNULL, check=False).returncode == 0:
                    published = report
                else:
                    time.sleep(5)
            self.described.wait()
            self.described.clear()

    def answer_probes(self) -> None:
        both = socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if both else socket.AF_INET
        server = socket.create_server(("", READINESS_PORT), family=family, dualstack_ipv6=both)
        while True:
            with suppress(OSError), server.accept()[0] as kubelet:
                kubelet.settimeout(1)
                kubelet.recv(4096)
                kubelet.sendall(b"HTTP/1.0 %s\r\n\r\n" % (b"200 OK" if self.ready else b"503 Service Unavailable"))


def scripts() -> int:
    return hash(tuple(read(path) for path in sorted(SCRIPTS.glob("*.py"))))


def main() -> None:
    NOTES.mkdir(exist_ok=True)
    lock = os.open(NOTES / "lock", os.O_WRONLY | os.O_CREAT)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return
    if "--detach" in sys.argv:
        if os.fork():
            os._exit(0)
        os.setsid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.chdir("/")
    loaded = scripts()
    keeper = Keeper()
    keeper.attempt(keeper.round)
    for task in keeper.answer_probes, keeper.publish:
        threading.Thread(target=task, daemon=True).start()
    # The kubelet swaps this link when the ConfigMap changes.
    version = os.readlink(SCRIPTS / "..data")
    while version == (version := os.readlink(SCRIPTS / "..data")) or scripts() == loaded:
        time.sleep(1)
        keeper.attempt(keeper.round)
    os.execv(sys.executable, [*PYTHON, str(SCRIPTS / "keeper.py")])


main()
