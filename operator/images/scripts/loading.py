"""Reads given blocks into a replica's buffers.

Only pg_prewarm's C function can do that, and it must be declared in the blocks' database. Unless the user has installed
it, a short session on the primary declares it as a temporary function, and the replica sees that while it lasts.
"""
import os
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from blockset import Extent, Fork, fork_of, runs
from view import DATA
from warming import SESSION
from wire import OPTIONS, TOO_MANY_CONNECTIONS, Refusal, Row, Session, get_in

FORKS = ["main", "fsm", "vm"]
# The relation is locked for one batch, whose answers must also fit a socket's buffer.
BATCH_RUNS, BATCH_BLOCKS, RUN_BLOCKS = 128, 1024, 256
# DROP DATABASE waits five seconds for other sessions to leave.
DECLARED_SECONDS = 2.5
MOST_LAG_BYTES = 256 << 20
REPLAY_PATIENCE_SECONDS = 30
UNDEFINED_FUNCTION = "42883"

DECLARE = """
set idle_session_timeout = '4s';
create function pg_temp.pg_prewarm(regclass, text, text, int8, int8) returns int8 as '$libdir/pg_prewarm' language c
"""
# Only a superuser can declare a C function. It is called by its OID, so no other can take its place.
FUNCTION = f"""
select (select max(oid::int8) from pg_proc where proname = 'pg_prewarm' and prosrc = 'pg_prewarm' and pronargs = 5
        and prolang = (select oid from pg_language where lanname = 'c')) as function,
       coalesce(pg_last_wal_receive_lsn() - pg_last_wal_replay_lsn(), 0) >= {MOST_LAG_BYTES} as lagging
"""
RELATION = """
select oid::int8, pg_relation_filepath(oid) as path, current_setting('block_size')::int as block_size,
       pg_relation_size(oid, '{fork}') / current_setting('block_size')::int as blocks,
       pg_size_bytes(current_setting('segment_size')) as segment_size
from pg_class where oid = pg_filenode_relation({tablespace}, {relation}) and relpersistence = 'p'
"""


class Stopped(Exception):
    """The round ends here. The next one finds what is still missing."""


def lacks_connection(error: Exception) -> bool:
    return isinstance(error, Refusal) and error.state == TOO_MANY_CONNECTIONS


class Declaration:
    """Sessions on the primary, one after the other. A replica that lags sees their functions that much later."""

    def __init__(self, primary: str, database: str) -> None:
        self.primary, self.database = primary, database
        self.session: Session | None = None
        self.until = 0.0

    def keep(self) -> None:
        if time.monotonic() > self.until:
            self.close()
            self.session = get_in(self.primary, SESSION, database=self.database, options=OPTIONS)
            self.session.run(DECLARE)
            self.until = time.monotonic() + DECLARED_SECONDS

    def close(self) -> None:
        if self.session:
            self.session.close()
        self.session = None


def batches(spans: Iterable[range]) -> Iterator[list[range]]:
    batch: list[range] = []
    blocks = 0
    for span in spans:
        batch.append(span)
        blocks += len(span)
        if len(batch) == BATCH_RUNS or blocks >= BATCH_BLOCKS:
            yield batch
            batch, blocks = [], 0
    if batch:
        yield batch


def read_ahead(relation: Row, fork: Fork, batch: list[range]) -> None:
    """Waits for the disk here, with no lock held that replay could need. A batch lies within one file."""
    size = relation["block_size"]
    segment, _ = divmod(batch[0].start * size, relation["segment_size"])
    name = relation["path"] + (f"_{FORKS[fork.number]}" if fork.number else "") + (f".{segment}" if segment else "")
    spans = [(span.start * size % relation["segment_size"], len(span) * size) for span in batch]
    with open(DATA / name, "rb", buffering=0) as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_RANDOM)
        for start, length in spans:
            os.posix_fadvise(file.fileno(), start, length, os.POSIX_FADV_WILLNEED)
        for start, length in spans:
            os.pread(file.fileno(), length, start)


class Loader:
    def __init__(self, primary: str, room: int, pace: Callable[[int, float], None]) -> None:
        """`pace` is told each batch's bytes and seconds. It may sleep, or raise Stopped."""
        self.primary, self.room, self.pace = primary, room, pace
        self.loaded = 0
        # Blocks that this copy lacks: of a relation that was dropped or is not yet committed, or past its end.
        self.absent = 0

    def load(self, missing: Iterable[Extent], databases: dict[int, str]) -> None:
        for oid, extents in groupby(missing, lambda extent: fork_of(extent[0]).database):
            name = databases.get(oid)
            if name is None:
                self.absent += sum(bits.bit_count() for _, bits in extents)
                continue
            declaration = Declaration(self.primary, name)
            try:
                with Session(database=name, name=SESSION, patience=60) as session:
                    session.run("set lock_timeout = '50ms'")
                    for extent in extents:
                        # A relation that is locked, cut short or dropped meanwhile costs only its own blocks.
                        try:
                            self.load_extent(session, declaration, extent)
                        except (Refusal, FileNotFoundError) as error:
                            if lacks_connection(error):
                                raise
            except (Refusal, ConnectionError) as error:
                # So does a database, unless the next one would find no connection either.
                if lacks_connection(error):
                    raise Stopped from error
            finally:
                declaration.close()

    def load_extent(self, session: Session, declaration: Declaration, extent: Extent) -> None:
        fork = fork_of(extent[0])
        found = session.rows(RELATION.format(fork=FORKS[fork.number], **fork._asdict()))
        end = (found[0]["blocks"] or 0) if found else 0
        spans = [range(run.start, min(run.stop, end)) for run in runs(extent, RUN_BLOCKS) if run.start < end]
        self.absent += extent[1].bit_count() - sum(map(len, spans))
        for whole in batches(spans):
            batch = self.within_room(whole)
            began = time.monotonic()
            read_ahead(found[0], fork, batch)
            reading = time.monotonic() - began
            seconds = self.call(session, declaration, [
                [str(found[0]["oid"]), "buffer", FORKS[fork.number], str(span[0]), str(span[-1])] for span in batch])
            self.loaded += sum(map(len, batch))
            self.pace(sum(map(len, batch)) * found[0]["block_size"], reading + seconds)

    def within_room(self, batch: list[range]) -> list[range]:
        left = self.room - self.loaded
        if left <= 0:
            raise Stopped
        kept = []
        for span in batch:
            if left > 0:
                kept.append(span[:left])
            left -= len(span)
        return kept

    def call(self, session: Session, declaration: Declaration, arguments: list[list[str]]) -> float:
        """Waits for the function, and for replay to catch up. Returns the seconds that the calls themselves took."""
        deadline = time.monotonic() + REPLAY_PATIENCE_SECONDS
        while time.monotonic() < deadline:
            found = session.row(FUNCTION)
            function, lagging = found["function"], found["lagging"]
            if not lagging and (declaration.session or not function):
                declaration.keep()
            began = time.monotonic()
            try:
                if function and not lagging:
                    session.call(int(function), arguments)
                    return time.monotonic() - began
            except Refusal as refusal:
                if refusal.state != UNDEFINED_FUNCTION:
                    raise
            self.pace(0, 0)
            time.sleep(0.02)
        raise Stopped
