"""What a primary does on its way to becoming a standby."""
import json
import time

import unordered
from repository import FILES, NOTES, Failure, note, own_stanza, pgbackrest, read
from standby_own import Own
from view import DATA
from wire import REPLICATION_ROLE, Row, get_in, wal_file

HOUR = 3600
END_SESSIONS = f"""
select pg_terminate_backend(pid) from pg_stat_activity
where backend_type = 'client backend' and usename not in ('postgres', '{REPLICATION_ROLE}')
"""


def archive_the_rest(own: Own, order: Row) -> None:
    """With the file that the WAL ends in, and then a mark that there is no more."""
    waiting = sorted(mark.stem for mark in (DATA / "pg_wal/archive_status").glob("*.ready"))
    files = [str(DATA / "pg_wal" / name) for name in [*waiting, wal_file(own.timeline, own.replayed - 1)]]
    note("handed-over", json.dumps({"timeline": own.timeline, "end": own.replayed, "cluster": order["cluster"],
                                    "heir": order["heir"]}))
    try:
        for file in files:
            pgbackrest(own_stanza(), "--no-archive-async", "archive-push", file)
        unordered.mark(own_stanza(), unordered.NONE)
        pgbackrest(own_stanza(), "--no-archive-async", "archive-push", NOTES + "handed-over")
    except Failure as failure:
        raise Failure(f"The last WAL cannot be archived: {failure}") from None


def work(order: Row, own: Own) -> int | None:
    """Once the order's step is done, returns where the WAL ends."""
    if order["goal"] == "HandOver":
        if not own.drained:
            return None
        if own.replayed < order["wrote"]["end"]:
            raise Failure("The leader lacks the last commits. Switch over to the instance that was the primary.")
        if read(FILES + "stanza"):
            archive_the_rest(own, order)
        return own.replayed
    if own.facts["replica"] or order["goal"] == "Wait":
        return None
    with get_in(patience=HOUR) as session:
        while order["goal"] == "Quiesce" and session.run(END_SESSIONS):
            time.sleep(0.1)
        # Patroni stops the server at once, so all that a client was told must be on the disk by then. The check's
        # checkpoint leaves this one little to write.
        session.run("checkpoint")
        return int(session.row("select int8(checkpoint_lsn - '0/0') as it from pg_control_checkpoint()")["it"])
