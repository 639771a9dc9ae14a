"""Copies a backup into a folder, and replays the archive there. Restores, drills, replicas and standbys share it."""
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import unordered
from progress import Progress, say, used_bytes
from repository import NOTES, Failure, newest_wal, note, pgbackrest, read
from wire import Row, position

PROMOTED = "database system is ready to accept connections"
STARVED = "waiting for WAL to become available"


class Unfinished(Exception):
    """`step` is one that RestoreReport explains."""

    def __init__(self, step: str, error: str) -> None:
        super().__init__(f"the archive's WAL breaks off at or after {error}" if step == "gap" else error)
        self.step, self.error = step, error


@dataclass
class Recovery:
    folder: Path
    config: str
    stanza: Row
    backup: Row
    buffers: str = "64MB"
    tell: Callable[[str], None] = say
    last_commit: str = ""
    error: str = ""
    consistent: bool = False
    unordered_from: str = unordered.NONE

    def copy(self, kind: str, each_second: Callable[[], None] = lambda: None) -> None:
        """It goes on with what an earlier attempt has left."""
        def tick() -> None:
            progress.tell(lambda: used_bytes(str(self.folder)))
            each_second()

        (self.folder / "postmaster.pid").unlink(missing_ok=True)
        if not any((self.folder / name).exists() for name in ("PG_VERSION", "backup.manifest")):
            shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.folder.chmod(0o700)
        progress = Progress("copying backup " + self.backup["label"], self.backup["info"]["size"], self.tell)
        pgbackrest(self.config, "--stanza=" + self.stanza["name"], f"--pg1-path={self.folder}", "--delta",
                   "--set=" + self.backup["label"], "--type=" + kind, "restore", each_second=tick)
        for name in "postgresql.auto.conf", "patroni.dynamic.json":
            (self.folder / name).unlink(missing_ok=True)

    def promote(self, goal: dict[str, str], only_known: bool) -> None:
        """Replays up to the goal, or else all WAL; with `only_known`, none that was archived since it began."""
        status, newest = self.replay(PROMOTED, only_known, recovery_target_action="promote", **goal)
        ran_out = "recovery ended before" in self.error or "WAL ends before" in self.error
        if ran_out or not newest or not (goal or status):
            self.require_no_gap(newest)
        if status:
            raise Unfinished("late" if "recovery_target_time" in goal and ran_out else "postgres", self.error)

    def catch_up(self, timeline: str = "latest") -> None:
        """Leaves a stopped standby, which has all the WAL that was archived when it began."""
        status, newest = self.replay(STARVED, True, recovery_target_timeline=timeline)
        self.require_no_gap(newest)
        if status or not self.consistent:
            raise Unfinished("postgres", self.error or "the archive ends before the backup does")

    def require_no_gap(self, newest: str) -> None:
        fell_short = (newest or "could not locate" in self.error) and newest < newest_wal(self.stanza)
        if fell_short and not unordered.excuses(self.unordered_from, newest):
            raise Unfinished("gap", newest or self.backup["archive"]["start"])

    def lower_capacity(self, prepared: str) -> None:
        """Patroni starts a server with the values in its pg_control if those are larger, and the pod has no room."""
        status, _ = self.run(["--single"], max_connections=1, superuser_reserved_connections=0, max_worker_processes=0,
                             max_wal_senders=0, max_locks_per_transaction=32, max_prepared_transactions=prepared)
        if status:
            raise Unfinished("postgres", self.error)

    def replay(self, until: str, only_known: bool, **settings: object) -> tuple[int, str]:
        note("get-errors", "")
        # Not afterwards: the push may end, and withdraw its mark, just after the replay has missed one of its files.
        self.unordered_from = unordered.fetch(self.config, "--stanza=" + self.stanza["name"],
                                              f"--pg1-path={self.folder}")
        spool = self.folder.parent / "spool"
        # A busy source may write faster than this replays.
        bound = f"case %f in *.*) ;; *) test %f \\> {newest_wal(self.stanza) or 'Z'} && exit 1; esac; " * only_known
        # Postgres would take any other failure for the end of the archive, and silently stop there.
        get = (f"{bound}pgbackrest {self.config} --stanza={self.stanza['name']} --pg1-path={self.folder}"
               f" --log-level-console=off --archive-async --spool-path={spool}"
               f" --log-level-stderr=error archive-get %f %p 2>>{NOTES}get-errors || exit $(($? == 1 ? 1 : 126))")
        first = position(self.backup["archive"]["start"])
        progress = Progress("replaying WAL", (position(newest_wal(self.stanza) or "0" * 24) - first + 1) << 24,
                            self.tell)
        prepared = capacity(control(self.folder))["max_prepared_transactions"]
        outcome = self.run([], until, lambda file: progress.tell(lambda: (position(file) - first) << 24),
                           restore_command=get, **settings,
                           max_prepared_transactions=max(1000, prepared))
        shutil.rmtree(spool, ignore_errors=True)
        if errors := read(NOTES + "get-errors").strip():
            raise Failure(errors)
        return outcome

    def run(self, arguments: list[str], until: str = PROMOTED, each_file: Callable[[str], None] = lambda _: None,
            **settings: object) -> tuple[int, str]:
        """Passes the log on, and stops the server at that line. Returns its status, and the newest WAL that it read."""
        newest = ""
        with start(self.folder, arguments, shared_buffers=self.buffers, **settings) as server:
            for line in server.stderr or []:
                # In an instance's log, the operator would take an error for the server's own.
                sys.stderr.write(line * (until != STARVED))
                if found := re.search(r'restored log file "([0-9A-F]{24})"', line):
                    newest = max(newest, found[1])
                    each_file(newest)
                elif found := re.search(r"last completed transaction was at log time (.*)", line):
                    self.last_commit = found[1]
                elif found := re.match(r"(?:FATAL|PANIC): +(.*)", line):
                    self.error = self.error or found[1][:300]
                elif "consistent recovery state reached" in line:
                    self.consistent = True
                elif until in line:
                    server.send_signal(signal.SIGINT)
        return server.returncode, newest


def start(folder: Path, arguments: list[str], **settings: object) -> subprocess.Popen[str]:
    """None of the source's settings apply: it may have had other pages, and far more memory."""
    note("empty.conf", "")
    note("hba.conf", "local all all trust\n")
    settings = {
        "config_file": NOTES + "empty.conf", "ident_file": NOTES + "empty.conf", "hba_file": NOTES + "hba.conf",
        "huge_pages": "off", "hot_standby": "off", "wal_log_hints": "on", "listen_addresses": "",
        "unix_socket_directories": NOTES, "lc_messages": "C", "log_timezone": "UTC", "autovacuum": "off",
        "log_line_prefix": "", "max_logical_replication_workers": 0, **settings}
    command = ["postgres", *arguments, "-D", str(folder), *(f"--{name}={value}" for name, value in settings.items())]
    return subprocess.Popen(command + ["template1"] * bool(arguments), stdin=subprocess.DEVNULL, stderr=subprocess.PIPE,
                            text=True, errors="replace")


def control(folder: Path) -> dict[str, str]:
    printed = subprocess.check_output(["env", "LC_ALL=C", "pg_controldata", folder], text=True)
    return dict(re.findall(r"(?m)^(.*?): +(.*)", printed))


def capacity(facts: dict[str, str]) -> dict[str, int]:
    """The settings that size shared memory, as the server that wrote the WAL had them."""
    return {name.removesuffix(" setting").replace("xact", "transaction"): int(value)
            for name, value in facts.items() if name.startswith("max_")}
