"""Logical replication of one database, and all that an import makes at the source."""
import re
import time
from contextlib import suppress
from functools import cache

from servers import HERE, Trouble, ours, run, theirs
from wire import Row, literal

BINARY_SINCE = 14


@cache
def system() -> int:
    """It needs no server."""
    return int(re.findall(r"Database system identifier: +(\d+)", run("pg_controldata"))[0])


def publication() -> str:
    return f"hugepg_import_{system()}"


def slot(number: int) -> str:
    return f"{publication()}_{number}"


def own_slots() -> str:
    """Postgres names the slot of each table's copy after the subscriber's system identifier."""
    return f"from pg_replication_slots where slot_name ~ '^({publication()}_\\d+|pg_\\d+_sync_\\d+_{system()})$'"


def subscribe(name: str, number: int, followed: list[Row], version: int) -> None:
    """Partitions are published by name, so a table that is made later is not, and needs no replica identity."""
    listed = ", ".join("only " + it["name"] for it in followed)
    # Waiting for a lock would hold up the source's own statements behind this one.
    theirs(name).run(f"set lock_timeout = '5s'; create publication {publication()} for table {listed}")
    binary = version >= BINARY_SINCE and all(it["portable"] for it in followed)
    # As the tables' owners, it would be refused wherever row security is forced.
    ours(name).run(f"""create subscription {slot(number)} connection {literal(theirs(name).address)}
                       publication {publication()} with (run_as_owner, binary = {binary}, streaming = off)""")


def set_enabled(name: str, number: int, enabled: bool) -> None:
    ours(name).run(f"alter subscription {slot(number)} {'enable' if enabled else 'disable'}")


def at_source(name: str, number: int) -> Row | None:
    """Nothing if the slot is gone or lost, as after a failover there."""
    found = theirs(name).rows(f"""
        select int8(pg_current_wal_flush_lsn() - '0/0') as written, int8(confirmed_flush_lsn - '0/0') as confirmed
        from pg_replication_slots where slot_name = '{slot(number)}' and wal_status <> 'lost'""")
    return found[0] if found else None


def retained(name: str) -> int | None:
    """The WAL that the source keeps for all of the import."""
    return int(found) if (found := theirs(name).run(
        f"select int8(pg_current_wal_lsn() - min(restart_lsn)) {own_slots()}")) else None


def forget_dropped_tables(name: str, number: int) -> None:
    """One that is dropped at the source before its copy would be tried for ever, and could not be dropped here."""
    with suppress(Trouble):
        ours(name).run(f"alter subscription {slot(number)} refresh publication")


def copied(name: str) -> list[str]:
    return ours(name).column("""
        select format('%I.%I', nspname, relname) from pg_subscription_rel join pg_class c on c.oid = srrelid
        join pg_namespace n on n.oid = relnamespace where srsubstate in ('f', 's', 'r')""")


def timeline() -> str:
    return str(HERE.value("left(pg_walfile_name(pg_current_wal_lsn()), 8)"))


def here(name: str, number: int) -> Row | None:
    found = ours(name).rows(f"""
        select subenabled as enabled, apply_error_count + sync_error_count as errors,
               (select count(*) from pg_subscription_rel where srsubid = s.oid and srsubstate <> 'r') as copying,
               (select remote_lsn from pg_replication_origin_status where external_id = 'pg_' || s.oid) as applied
        from pg_subscription s join pg_stat_subscription_stats on subid = s.oid
        where s.subname = '{slot(number)}'""")
    return found[0] if found else None


def await_last_change(name: str, number: int, patience: float) -> bool:
    deadline, goal = time.monotonic() + patience, None
    while time.monotonic() < deadline and (position := at_source(name, number)):
        goal = goal or position["written"]
        if position["confirmed"] >= goal:
            return True
        time.sleep(0.1)
    return False


def unsubscribe(name: str) -> None:
    """It needs no source."""
    for found in HERE.column(f"""select subname from pg_subscription join pg_database d on d.oid = subdbid
                                 where datname = {literal(name)} and subname ^@ '{publication()}_'"""):
        ours(name).run(f"""alter subscription {found} disable; alter subscription {found} set (slot_name = none);
                           drop subscription {found}""")


def clear_source(name: str, end_readers: bool = True) -> None:
    """A WAL sender outlives its subscriber for a moment, or until its time-out."""
    for tries_left in reversed(range(20)):
        try:
            theirs(name).run(f"""
                select pg_terminate_backend(active_pid) {own_slots()} and database = current_database()
                    and {end_readers};
                select pg_drop_replication_slot(slot_name) {own_slots()} and database = current_database();
                set lock_timeout = '5s'; drop publication if exists {publication()}""")
            return
        except Trouble as trouble:
            if not tries_left or not re.search(r"is active|lock timeout", str(trouble)):
                raise
            time.sleep(0.2)


def leftovers(names: list[str]) -> str:
    return (f"the publication {publication()} in {', '.join(names)}, and the replication slots whose names contain"
            f" {system()}")


def clear_sources(names: list[str], end_readers: bool = True) -> str:
    """Returns a sentence about what it could not remove."""
    left: list[str] = []
    cause = ""
    for name in names:
        try:
            clear_source(name, end_readers)
        except Trouble as trouble:
            left, cause = [*left, name], str(trouble)
    return f" Drop these at the source, where they hold back WAL: {leftovers(left)}. {cause}." if left else ""


def leave(names: list[str]) -> str:
    for name in names:
        unsubscribe(name)
    return clear_sources(names)
