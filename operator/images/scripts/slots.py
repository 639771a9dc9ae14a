"""Has users' replication slots follow the primary.

Postgres copies a logical slot to a replica if the slot is marked for failover, and if the replica still has the WAL and
the catalog rows that the slot needs. A slot that nobody reads just now would wait for that for ever. So this marks
every slot, fetches the WAL, and holds the replica's horizon back with a physical slot, the anchor.
"""
import os
import re
import signal
import struct
import sys
import threading
import time
from contextlib import suppress

from view import DATA, NOTES, POD, View, is_member_slot, read, slot_of, write
from wire import Refusal, Row, Session, get_in, literal, lsn, lsn_text, position

ANCHOR = "hugepg_anchor"
# The physical slots that came from the primary, which tells them from any that a user made on this replica.
FOLLOWED = DATA.parent / "followed-slots"
# The primary's slots, which leadership.py looks for before a promotion.
EXPECTED = NOTES / "slots"
AUTO_CONF = DATA / "postgresql.auto.conf"
OURS = "  # hugepg: for logical slots"
TABLE_COPY = re.compile(r"pg_\d+_sync_\d+_\d+")
SEGMENT = 16 << 20
PIECE = 1 << 20
DRAIN_SECONDS = 5
# Copying costs three new sessions, so a slot that has only moved is copied less often than one that is new or gone.
MOVE_SECONDS = 5
LONG = 3600


def users(facts: Row) -> dict[str, Row]:
    return {it["name"]: it for it in facts["slots"] if not is_member_slot(it["name"]) and it["name"] != ANCHOR}


class Slots:
    def __init__(self) -> None:
        self.worker: threading.Thread | None = None
        self.error = ""
        # The postmaster that has removed WAL which a slot needs. It refuses that WAL for as long as it runs.
        self.too_late_for = 0
        self.supplied: object = None
        self.readers: list[int] = []
        self.stopping_since = 0.0
        self.copied = -float("inf")

    def update(self, view: View) -> None:
        self.end_readers_in_shutdown(view)
        source = view.own if view.leads else view.primary if view.sender else None
        if view.own is None or source is None:
            return
        configure(view, source)
        names = " ".join(name for name, it in users(source).items() if not (it["lost"] or TABLE_COPY.fullmatch(name)))
        if names != read(EXPECTED):
            write(EXPECTED, names.encode())
        leftovers = users(view.own) or any(it["name"] == ANCHOR for it in view.own["slots"])
        if not (users(source) or leftovers):
            self.error, self.too_late_for, self.supplied = "", 0, None
        elif view.sender and view.sender["state"] != "streaming":
            self.error = "the replica is still catching up"
        elif not (self.worker and self.worker.is_alive()):
            self.worker = threading.Thread(target=self.work, args=(view, view.own, source), daemon=True)
            self.worker.start()

    def end_readers_in_shutdown(self, view: View) -> None:
        """Postgres would wait for ever for a reader that confirms nothing. What it has not read stays in its slot."""
        if view.state != "stopping":
            self.stopping_since = time.monotonic()
            if view.own:
                self.readers = [it["active_pid"] for it in view.own["slots"] if it["logical"] and it["streamed"]]
        elif time.monotonic() - self.stopping_since > DRAIN_SECONDS:
            while self.readers:
                with suppress(ProcessLookupError):
                    os.kill(self.readers.pop(), signal.SIGTERM)

    def work(self, view: View, own: Row, source: Row) -> None:
        try:
            if view.leads:
                lead(own)
            else:
                follow_physical(own, source)
                # Postgres copies no logical slot from a standby's leader.
                if not source["replica"]:
                    self.follow_logical(view, own, source)
            self.error = ""
        except OSError as error:
            if str(error) != self.error:
                print("hugepg: replication slots do not follow yet:", error, file=sys.stderr, flush=True)
            self.error = str(error)
            time.sleep(1)

    def follow_logical(self, view: View, own: Row, primary: Row) -> None:
        wanted = {name: it for name, it in users(primary).items() if it["failover"] and it["confirmed"]}
        present = {name: it for name, it in users(own).items() if it["failover"]}
        copies = {name: it for name, it in present.items() if it["synced"] and not it["lost"]}
        missing = [it for name, it in wanted.items() if name not in copies and not it["lost"]]
        moved = [it for name, it in wanted.items() if name in copies and it["confirmed"] != copies[name]["confirmed"]]
        anchor = next((it for it in own["slots"] if it["name"] == ANCHOR), None)
        if missing and not (anchor and anchor["lost"]):
            start = min(it["restart"] for it in missing)
            place(ANCHOR, start, min(widen(it["catalog_xmin"], primary["next_xid"]) for it in missing))
        uncopied = any(it["logical"] and not it["lost"] and name not in copies for name, it in users(primary).items())
        self.supply_wal(view, primary, uncopied)
        if uncopied and self.too_late_for:
            # Postgres would deadlock on copying a slot whose WAL it has removed, and could not even shut down.
            return
        due = moved and time.monotonic() - self.copied > MOVE_SECONDS
        if not (missing or due or anchor or present.keys() - wanted.keys()):
            return
        with get_in(patience=LONG) as here, get_in(view.upstream, patience=30) as there:
            if anchor and (anchor["lost"] or not missing):
                drop(here, ANCHOR)
            for name, slot in present.items():
                if not slot["synced"]:
                    # From this instance's time as the primary. The copy of the present primary's takes its place.
                    drop(here, name)
                elif name in copies and name in wanted and slot["confirmed"] > wanted[name]["confirmed"]:
                    catch_up(there, slot)
            for slot in missing + moved:
                fetch_snapshot(there, slot["restart"])
            here.run("select pg_sync_replication_slots()")
        self.copied = time.monotonic()

    def supply_wal(self, view: View, primary: Row, uncopied: bool) -> None:
        """Needed only until each slot has its copy, which then holds its own WAL."""
        starts = {name: it["restart"] for name, it in users(primary).items() if it["restart"] and not it["lost"]}
        oldest = min(starts.values(), default=0)
        subject = (view.postmaster, starts.keys(), oldest // SEGMENT if self.too_late_for else None)
        if subject != self.supplied or (uncopied and not self.too_late_for):
            if starts:
                with get_in() as here, get_in(view.upstream, patience=30) as there:
                    fetch_wal(here, there, oldest)
            self.too_late_for = view.postmaster if starts and refuses(oldest) else 0
            self.supplied = (view.postmaster, starts.keys(), oldest // SEGMENT if self.too_late_for else None)


def configure(view: View, source: Row) -> None:
    """Only while there are logical slots, as both settings have a price."""
    lines = []
    if any(it["logical"] for it in source["slots"]):
        lines.append("hot_standby_feedback = on")
        if view.leads:
            # A reader must not get a change that the next primary may lack.
            members = [it["name"] for it in source["senders"] if it["state"] == "streaming"]
            members += re.findall(r'"([^"]+)"', source["synchronous"])
            names = {slot_of(it) for it in members} & {it["name"] for it in source["slots"] if not it["lost"]}
            names = set(filter(is_member_slot, names))
            if "*" in source["synchronous"] and not names:
                # The strict mode has no replica, and Postgres would take a reader's word for one's. So readers wait.
                names = {it["name"] for it in source["slots"] if is_member_slot(it["name"])} or {slot_of(POD)}
            lines.append(f"synchronized_standby_slots = '{','.join(sorted(names))}'")
    before = read(AUTO_CONF).splitlines()
    after = [line for line in before if not line.endswith(OURS)] + [line + OURS for line in lines]
    if after != before:
        write(AUTO_CONF, "".join(line + "\n" for line in after).encode(), durable=True)
        os.kill(view.postmaster, signal.SIGHUP)


def lead(own: Row) -> None:
    remember({name for name, it in users(own).items() if not it["logical"]})
    if any(it["name"] == ANCHOR for it in own["slots"]):
        with get_in() as here:
            drop(here, ANCHOR)
    for name, slot in users(own).items():
        # A subscription that is cut off while it copies a table starts that table again, with a new slot.
        copying = slot["active_pid"] and TABLE_COPY.fullmatch(name)
        if slot["logical"] and slot["confirmed"] and not (slot["failover"] or slot["lost"] or copying):
            mark_for_failover(slot)


def mark_for_failover(slot: Row) -> None:
    """That takes the slot, so a reader must reconnect once. The command waits for it, and so comes first."""
    with Session(kind="database", patience=10) as marking:
        marking.send(b"Q", f'ALTER_REPLICATION_SLOT "{slot["name"]}" (FAILOVER true)\0'.encode())
        with get_in() as here:
            here.run(f"""select pg_terminate_backend(pid) from pg_replication_slots join pg_stat_replication
                         on pid = active_pid where slot_name = {literal(slot["name"])} and not failover
                         and state <> 'startup'""")
        list(marking.until(b"Z"))


def catch_up(there: Session, copy: Row) -> None:
    """This copy heard more of the reader than the one that was promoted, and Postgres refuses to move it back."""
    there.run(f"""select pg_replication_slot_advance(slot_name, '{lsn_text(copy["confirmed"])}')
                  from pg_replication_slots where slot_name = {literal(copy["name"])} and not active
                  and confirmed_flush_lsn < '{lsn_text(copy["confirmed"])}'""")


def follow_physical(own: Row, primary: Row) -> None:
    wanted = {name: it for name, it in users(primary).items() if not it["logical"]}
    present = {name: it for name, it in users(own).items() if not it["logical"]}
    gone = (set(read(FOLLOWED).split()) & present.keys()) - wanted.keys()
    remember(wanted.keys() | gone)
    for name in gone | {name for name in wanted.keys() & present.keys() if present[name]["lost"]}:
        with get_in() as here:
            drop(here, name)
    for name, slot in wanted.items():
        copy = present.get(name)
        if slot["lost"] or (copy and (copy["active_pid"] or copy["lost"])):
            continue
        if copy is None or copy["has_xmin"] or (slot["restart"] or 0) > (copy["restart"] or 0):
            place(name, slot["restart"] or 0, 0)


def remember(names: set[str]) -> None:
    if names != set(read(FOLLOWED).split()):
        write(FOLLOWED, " ".join(names).encode())


def drop(here: Session, name: str) -> None:
    here.run(f"select pg_drop_replication_slot(slot_name) from pg_replication_slots where slot_name = {literal(name)}")


def widen(xid: int, near: int) -> int:
    """A transaction ID with its epoch."""
    return near + (xid - near + 2**31) % 2**32 - 2**31


def place(name: str, restart: int, catalog_xmin: int) -> None:
    """Makes a physical slot here, and sets it as a standby's feedback would. SQL can only move one forward."""
    with get_in() as here:
        here.run(f"""select pg_create_physical_replication_slot({literal(name)})
                     where not exists (select from pg_replication_slots where slot_name = {literal(name)})""")
    with Session(kind="physical") as standby:
        end = standby.run("IDENTIFY_SYSTEM")[0][2]
        standby.send(b"Q", f'START_REPLICATION SLOT "{name}" PHYSICAL {end}\0'.encode())
        list(standby.until(b"W"))
        standby.send(b"d", struct.pack("!cQQQQ?", b"r", restart, restart, 0, 0, False))
        standby.send(b"d", struct.pack("!cQIIII", b"h", 0, 0, 0, catalog_xmin % 2**32, catalog_xmin >> 32))
        standby.send(b"c", b"")
        list(standby.until(b"Z"))


def fetch_wal(here: Session, there: Session, start: int) -> None:
    """Copies the primary's WAL from there on that this replica never had or has removed."""
    end = here.row("select int8(pg_last_wal_replay_lsn() - '0/0') as it")["it"] // SEGMENT
    names = [it["name"] for it in there.rows("select name from pg_ls_waldir() where name ~ '^[0-9A-F]{24}$'")]
    lacking = [it for it in names if start // SEGMENT <= position(it) < end and not (DATA / "pg_wal" / it).exists()]
    for name in lacking:
        # Archiving it falls to the instances that had it in time.
        (DATA / "pg_wal/archive_status" / (name + ".done")).touch(0o600)
        fetch(there, "pg_wal/" + name)


def refuses(start: int) -> bool:
    """Whether Postgres remembers having removed the WAL there, even though it is back."""
    with Session(kind="physical") as standby:
        if start // SEGMENT >= lsn(str(standby.run("IDENTIFY_SYSTEM")[0][2])) // SEGMENT:
            return False
        files = sorted((DATA / "pg_wal").glob(f"????????{start >> 32:08X}{start // SEGMENT % 256:08X}"))
        if not files:
            raise FileNotFoundError(f"the primary has no WAL at {lsn_text(start)}")
        command = f"START_REPLICATION {lsn_text(start - start % SEGMENT)} TIMELINE {int(files[0].name[:8], 16)}\0"
        standby.send(b"Q", command.encode())
        try:
            list(standby.until(b"d"))
        except Refusal:
            return True
        return False


def fetch_snapshot(there: Session, restart: int) -> None:
    """With the primary's catalog snapshot, a copy moves without decoding the WAL, and needs no quiet moment in it."""
    path = f"pg_logical/snapshots/{lsn_text(restart).replace('/', '-')}.snap"
    if not (DATA / path).exists():
        fetch(there, path)


def fetch(there: Session, path: str) -> None:
    """Leaves out a file that the primary does not have, or removes meanwhile."""
    # A rename cannot leave its file system, and the WAL may have its own.
    draft = (DATA / "pg_wal" if path.startswith("pg_wal/") else DATA.parent) / "fetching"
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        while True:
            piece = there.run(f"select pg_read_binary_file({literal(path)}, {file.tell()}, {PIECE}, true)")[0][0]
            if piece is None:
                return
            if file.write(bytes.fromhex(piece[2:])) < PIECE:
                break
        file.flush()
        os.fsync(file.fileno())
    draft.replace(DATA / path)
