"""What a primary does on its way to becoming a standby."""
import json

from repository import FILES, NOTES, Failure, note, own_stanza, pgbackrest, read
from standby_own import Own
from view import DATA
from wire import REPLICATION_ROLE, Row, get_in, wal_file

HOUR = 3600
END_SESSIONS = f"""
select pg_terminate_backend(pid, 10000) from pg_stat_activity
where backend_type = 'client backend' and usename not in ('postgres', '{REPLICATION_ROLE}')
"""


def archive_the_rest(own: Own, cluster: str) -> None:
    """With the file that the WAL ends in, and then a mark that there is no more."""
    waiting = sorted(mark.stem for mark in (DATA / "pg_wal/archive_status").glob("*.ready"))
    files = [str(DATA / "pg_wal" / name) for name in [*waiting, wal_file(own.timeline, own.replayed - 1)]]
    note("handed-over", json.dumps({"timeline": own.timeline, "end": own.replayed, "cluster": cluster}))
    try:
        for file in [*files, NOTES + "handed-over"]:
            pgbackrest(own_stanza(), "--no-archive-async", "archive-push", file)
    except Failure as failure:
        raise Failure(f"The last WAL cannot be archived: {failure}") from None


def work(order: Row, own: Own) -> bool:
    """Returns whether the order's step is done."""
    if order["goal"] == "HandOver":
        if own.drained and read(FILES + "stanza"):
            archive_the_rest(own, order["cluster"])
        return own.drained
    if own.facts["replica"]:
        return False
    with get_in(patience=HOUR) as session:
        if order["goal"] == "Quiesce":
            session.run(END_SESSIONS)
        # Patroni stops the server at once, so all that a client was told must be on the disk by then. The check's
        # checkpoint leaves this one little to write.
        session.run("checkpoint")
    return True
