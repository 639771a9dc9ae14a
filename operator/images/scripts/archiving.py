"""Up to when the primary's archive restores."""
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from life_signs import NOTES, STANZA, LifeSigns
from view import DATA, View, read, write
from wire import Session, get_in

STATUS = DATA / "pg_wal/archive_status"
# Written by pgbackrest-push.sh: the files that were waiting when Patroni began a crash recovery.
UNARCHIVED = [DATA.parent / "unarchived", NOTES / "unarchived"]


def commit_mark(session: Session) -> tuple[int, str]:
    """A restore to a time needs a later commit. Makes one, and returns the second before it, and its WAL file."""
    second = session.row("select floor(extract(epoch from now()))::int8 as it, pg_current_xact_id()")["it"]
    # Just after a switch, the position is past the 40-byte header of a file that has no record yet.
    return second, session.row("select pg_walfile_name(pg_current_wal_insert_lsn() - 41) as it")["it"]


def await_checkpoint(each_second: Callable[[], None]) -> None:
    """pgBackRest backs up a promoted server only once a checkpoint has put its new timeline into pg_control."""
    query = """select timeline_id = ('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::int as done
               from pg_control_checkpoint()"""
    # pgBackRest says what is wrong with a server that does not answer.
    with suppress(OSError), get_in() as session:
        while not session.row(query)["done"]:
            each_second()
            time.sleep(1)


def mark_waiting() -> None:
    for record in filter(Path.exists, UNARCHIVED):
        for name in read(record).split():
            if (STATUS.parent / name).exists() and not (STATUS / (name + ".done")).exists():
                (STATUS / (name + ".ready")).touch(0o600)
        record.unlink()


class Archiving:
    def __init__(self) -> None:
        self.marks: dict[str, int] = {}
        self.marked_xid = 0
        self.unmarked_since: float | None = None
        self.signs = LifeSigns()

    def update(self, view: View, session: Session | None) -> None:
        if view.state == "ready":
            mark_waiting()
        stanza = read(STANZA)
        if view.standby:
            self.signs = LifeSigns()
        elif view.leads:
            self.signs.leave_all_but(stanza)
        if not (view.leads and view.own and session and view.own["archiving"] and stanza):
            self.marks, self.marked_xid = {}, 0
            return
        NOTES.mkdir(exist_ok=True)
        self.mark(view.own["next_xid"], session)
        last = view.own["last_archived"] or ""
        if len(last) >= 24 and any(file <= last[:24] for file in self.marks):
            waiting = min((file.name[:24] for file in STATUS.glob("?" * 24 + ".ready")), default="Z")
            archived = [self.marks.pop(file) for file in list(self.marks) if file <= last[:24] and file < waiting]
            if archived:
                write(NOTES / "restorable", str(max(archived)).encode())
        self.signs.show(stanza, view.own["notice"] or "", session)

    def mark(self, next_xid: int, session: Session) -> None:
        """Only after other commits, so an idle database stays idle; and in a later second, so that it covers them."""
        if next_xid != self.marked_xid and self.unmarked_since is None:
            self.unmarked_since = time.time()
        if self.unmarked_since is not None and int(time.time()) > self.unmarked_since:
            second, file = commit_mark(session)
            self.marks[file] = second
            self.marked_xid, self.unmarked_since = next_xid + 1, None
