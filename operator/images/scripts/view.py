"""What the keeper sees of this pod's Postgres and of the primary, once a second."""
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from repository import FILES
from wire import Kind, Row, Session, get_in

POD = os.environ["HUGEPG_POD"]
CLUSTER = re.sub(r"-\d+-0$", "", POD)
DATA = Path(os.environ["PGDATA"])
SCRIPTS = Path("/etc/hugepg/patroni")
IMPORT_ORDER, STANDBY_ORDER = Path(FILES, "import.json"), Path(FILES, "standby.json")
NOTES = Path("/tmp/keeper")
# How far a copy from the repository has got.
COPYING = NOTES / "copying"
NAME = "hugepg-keeper"

FACTS = """
select pg_is_in_recovery() as replica,
       current_setting('synchronous_standby_names') as synchronous,
       current_setting('hugepg.notice', true) as notice,
       current_setting('archive_command') <> 'true' as archiving,
       pg_snapshot_xmax(pg_current_snapshot())::text::int8 as next_xid,
       (select last_archived_wal from pg_stat_archiver) as last_archived,
       count(*) filter (where backend_type = 'client backend') + 1 > current_setting('max_connections')::int
           - greatest(3, current_setting('superuser_reserved_connections')::int) as crowded,
       count(*) filter (where backend_type = 'walsender') < current_setting('max_wal_senders')::int as free_sender,
       (select coalesce(json_agg(sender), '[]') from (
            select application_name as name, state, now() - backend_start > '5 s' as steady
            from pg_stat_replication) as sender) as senders,
       (select coalesce(json_agg(slot), '[]') from (
            select slot_name as name, slot_type = 'logical' as logical, database, failover, synced, active_pid,
                   wal_status is not distinct from 'lost' or invalidation_reason is not null as lost,
                   int8(restart_lsn - '0/0') as restart, int8(confirmed_flush_lsn - '0/0') as confirmed,
                   catalog_xmin::text::int8, xmin is not null as has_xmin,
                   active_pid in (select pid from pg_stat_replication) as streamed
            from pg_replication_slots where not temporary) as slot) as slots
from pg_stat_activity
"""


def read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except FileNotFoundError:
        return ""


def write(path: Path, content: bytes, durable: bool = False) -> None:
    """Readers see all of it or none."""
    draft = path.with_name("hugepg.draft" if durable else path.name + ".draft")
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())
    draft.replace(path)


def slot_of(member: str) -> str:
    """As Patroni names it."""
    return member.replace("-", "_")


def is_member_slot(name: str) -> bool:
    return re.fullmatch(re.escape(slot_of(CLUSTER)) + r"_\d+_0", name) is not None


@dataclass(frozen=True)
class View:
    """`own` and `primary` are answers to FACTS; `primary` only on a replica, and if its upstream leads."""

    postmaster: int
    state: str
    standby: bool
    own: Row | None
    upstream: str | None
    primary: Row | None

    @property
    def leads(self) -> bool:
        return self.own is not None and not self.own["replica"]

    @property
    def sender(self) -> Row | None:
        """What streams to this replica."""
        senders = self.primary["senders"] if self.primary else []
        return next((it for it in senders if it["name"] == POD and it["state"] in ("streaming", "catchup")), None)


def prepared(session: Session) -> Session:
    """Planning the query takes longer than running it."""
    try:
        session.run(f"prepare facts as select to_json(answer) from ({FACTS}) as answer")
    except OSError:
        session.close()
        raise
    return session


class Line:
    """A lasting session. While clients crowd the server it is a WAL sender, and leaves the reserve to other tools."""

    def __init__(self) -> None:
        self.session: Session | None = None

    def ask(self, host: str | None) -> Row | None:
        try:
            if self.session is None or self.session.host != host:
                self.close()
                self.session = prepared(get_in(host, NAME, patience=3))
            facts: Row = json.loads(self.session.run("execute facts")[0][0] or "")
            kind: Kind = "database" if facts["crowded"] else "backend"
            if kind != self.session.kind and facts["free_sender"]:
                earlier, self.session = self.session, prepared(Session(host, kind, name=NAME, patience=3))
                earlier.close()
            return facts
        except OSError:
            self.close()
            return None

    def close(self) -> None:
        if self.session:
            self.session.close()
        self.session = None


def postmaster() -> int:
    return int(read(DATA / "postmaster.pid").partition("\n")[0] or 0)


def upstream() -> str | None:
    """The instance that Patroni has told this replica to stream from. A standby's relay is none."""
    found = re.search(r"(?m)^primary_conninfo = '.*\bhost=([^ '/]+)", read(DATA / "postgresql.conf"))
    return found[1] if found else None


def look(own: Line, remote: Line) -> View:
    lines = read(DATA / "postmaster.pid").splitlines()
    pid = int(lines[0]) if len(lines) > 7 else 0
    state = lines[7].strip() if read(Path(f"/proc/{pid}/comm")) == "postgres\n" else "stopped"
    standby = (DATA / "standby.signal").exists()
    host = upstream() if standby and state != "stopped" else None
    if state != "ready":
        own.close()
    if not host:
        remote.close()
    facts = own.ask(None) if state == "ready" else None
    primary = remote.ask(host) if host else None
    leading = primary and (not primary["replica"] or STANDBY_ORDER.exists())
    return View(pid, state, standby, facts, host, primary if leading else None)
