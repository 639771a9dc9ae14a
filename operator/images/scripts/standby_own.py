"""How far a standby's own instance has got."""
import json
import re
import subprocess
import time
from dataclasses import dataclass

from recovery import capacity, control
from standby_source import Line, ends_in, larger
from view import DATA, read
from wire import Row, Session, lsn, lsn_text

STILL_SECONDS = 1.5
STUCK_SECONDS = 90
# A checkpoint record, and the header of a WAL file.
CHECKPOINT_BYTES = 120 + 40
FACTS = """
select to_json(facts) from (select pg_is_in_recovery() as replica, int8(pg_last_wal_replay_lsn() - '0/0') as replayed,
    case when pg_is_in_recovery() then pg_is_wal_replay_paused() end as paused,
    extract(epoch from now() - pg_last_xact_replay_timestamp())::int8 as age,
    exists (select from pg_stat_wal_receiver where status = 'streaming') as streaming,
    exists (select from pg_stat_activity where backend_type = 'startup'
            and wait_event in ('RecoveryRetrieveRetryInterval', 'RecoveryWalStream')) as starved,
    pg_last_wal_receive_lsn() > pg_last_wal_replay_lsn() + 16777216 as applying) as facts
"""


def lacks_room(*needs: Row) -> bool:
    """Patroni gives these settings on the command line, so they are known while the server is down too."""
    settings = dict(re.findall(r"--(max_\w+)=(\d+)", read(DATA / "postmaster.opts")))
    return bool(settings) and larger(settings, *needs) != larger(settings)


@dataclass
class Own:
    """`facts` is empty while the server does not answer. `still` is the seconds since replay last moved."""

    system: str
    timeline: int
    replayed: int
    ends: dict[int, int]
    capacity: dict[str, int]
    facts: Row
    still: float

    @property
    def drained(self) -> bool:
        return bool(self.facts.get("starved")) and self.still > STILL_SECONDS

    @property
    def stuck(self) -> bool:
        return self.still > STUCK_SECONDS and not self.facts["paused"]

    def can_follow(self, line: Line, wrote: Row | None) -> bool:
        """Two servers that are promoted apart take the same timeline, so its number proves nothing."""
        theirs, mine = line.ends(), wrote and wrote["timeline"] == self.timeline
        if line.system != self.system or any(theirs.get(number, end) != end for number, end in self.ends.items()):
            return False
        if line.timeline <= self.timeline:
            return not (line.sign and mine)
        end = theirs.get(self.timeline, -1)
        # Nobody has more of a timeline than the cluster that wrote it.
        return end >= self.replayed and (not (wrote and mine) or end == wrote["end"])

    def succeeds(self, line: Line) -> bool:
        return line.timeline < self.timeline and self.can_follow(line, None)

    def continues(self, handed_over: Row | None) -> bool:
        return handed_over is not None and self.ends.get(handed_over["timeline"]) == handed_over["end"]

    def ends_with_a_shutdown(self) -> bool:
        """A primary that stops in good order streams that checkpoint last."""
        start, end = lsn_text(self.replayed - CHECKPOINT_BYTES), lsn_text(self.replayed)
        records = subprocess.run(["pg_waldump", "-p", str(DATA), "-t", str(self.timeline), "-s", start, "-e", end],
                                 capture_output=True, check=False).stdout.splitlines()
        return bool(records) and b"CHECKPOINT_SHUTDOWN" in records[-1]

    def forget_forks(self) -> None:
        """Postgres fetches any newer history from its source, and then refuses to start if that forks too early."""
        for file in DATA.glob("pg_wal/*.history"):
            if int(file.stem, 16) > self.timeline and ends_in(read(file)).get(self.timeline, -1) < self.replayed:
                file.unlink()


class Local:
    def __init__(self) -> None:
        self.session: Session | None = None
        self.moved = time.monotonic(), 0

    def look(self) -> Own | None:
        if not (DATA / "global/pg_control").exists():
            return None
        data, facts = control(DATA), Row()
        timeline = max(int(data["Latest checkpoint's TimeLineID"]), int(data["Min recovery ending loc's timeline"]))
        replayed = lsn(data["Minimum recovery ending location"])
        try:
            # As a WAL sender, it takes none of max_connections, and is told the timeline that is being replayed.
            self.session = self.session or Session(kind="database", name="hugepg-standby")
            facts = json.loads(self.session.run(FACTS)[0][0] or "")
            timeline, replayed = int(self.session.run("IDENTIFY_SYSTEM")[0][1] or 0), facts["replayed"] or 0
        except OSError:
            if self.session:
                self.session.close()
            self.session, facts = None, {}
        if replayed != self.moved[1] or not facts:
            self.moved = time.monotonic(), replayed
        ends = ends_in(read(DATA / f"pg_wal/{timeline:08X}.history"))
        return Own(data["Database system identifier"], timeline, replayed, ends, capacity(data), facts,
                   time.monotonic() - self.moved[0])
