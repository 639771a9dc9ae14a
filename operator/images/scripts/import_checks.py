"""All that must be well before an import changes anything. Each problem comes with its fix."""
from collections.abc import Iterator

import import_schema
import space
from import_tables import SEQUENCES, USERS, tables
from servers import HERE, Database, Trouble, ours, run, some, theirs
from wire import Row, quoted

OLDEST = 13
SERVER = """
select current_setting('server_version_num')::int / 10000 as version, current_setting('wal_level') as wal_level,
       pg_is_in_recovery() as standby, current_user as role, current_setting('synchronous_standby_names') as names,
       current_setting('max_replication_slots')::int - (select count(*) from pg_replication_slots) as slots,
       current_setting('max_wal_senders')::int - (select count(*) from pg_stat_replication) as senders,
       current_setting('max_locks_per_transaction')::int * current_setting('max_connections')::int as locks
"""
# Managed services keep databases of their own.
DATABASES = """
select datname from pg_database where datallowconn and not datistemplate
    and datname not in ('rdsadmin', 'cloudsqladmin', 'alloydbadmin', 'alloydbmetadata', 'azure_maintenance',
                        'azure_sys', '_aiven') order by 1
"""
HAS_TABLES = f"""exists (select from pg_class c join pg_namespace n on n.oid = relnamespace
                         where relkind in ('r', 'p') and {USERS})"""
UNREADABLE = f"""
select c.oid::regclass::text {SEQUENCES} and case relkind when 'S' then not has_sequence_privilege(c.oid, 'select') end
union all select unnest::regclass::text from pg_extension, unnest(extconfig)
          where not has_table_privilege(unnest, 'select') or row_security_active(unnest)
union all (select 'large object ' || oid from pg_largeobject_metadata
           where not pg_has_role(lomowner, 'usage') and not exists (
               select from aclexplode(lomacl) where privilege_type = 'SELECT'
                   and case grantee when 0 then true else pg_has_role(grantee, 'usage') end) limit 100)
"""
COLLATIONS = """
select distinct collname from pg_collation c join pg_attribute on attcollation = c.oid
where collnamespace = 'pg_catalog'::regnamespace
"""
HINTS = {
    "password": "Correct username and password in the Secret",
    "does not support SSL": "Give the source TLS, or set sslmode to disable in the Secret",
    "certificate": "Correct ca.crt or host in the Secret, or set its sslmode to verify-ca or require",
    "pg_hba.conf": "Admit this cluster's pods in the source's pg_hba.conf",
    "does not exist": "Name the source's databases in spec.import.databases",
    "permission denied": "Grant CONNECT on it, or name the databases in spec.import.databases",
}
UNREACHABLE = "The source is unreachable: check host and port in the Secret, and the network between"


def unreachable(trouble: Trouble) -> str:
    return f"{trouble}. {next((fix for words, fix in HINTS.items() if words in str(trouble)), UNREACHABLE)}."


def choose_databases(order: Row) -> list[str]:
    """Those that the spec names; or else all, and postgres only if it has tables."""
    return list(order["databases"]) or [name for name in theirs("postgres").column(DATABASES)
                                        if name != "postgres" or theirs(name).value(HAS_TABLES)]


def problems(order: Row) -> list[str]:
    if any(ours(name).value(HAS_TABLES) for name in HERE.column(DATABASES)):
        return ["This cluster has data, which an import never overwrites. Remove spec.import."]
    try:
        names = choose_databases(order)
        if not names:
            return ["The source has no database with anything in it. Check host and port in the Secret."]
        server = theirs(names[0]).rows(SERVER)[0]
    except Trouble as trouble:
        return [unreachable(trouble)]
    version = HERE.rows(SERVER)[0]["version"]
    if not OLDEST <= server["version"] <= version:
        return [f"The source has PostgreSQL {server['version']}, " + (
            f"which is newer than this cluster's {version}. Delete this cluster, and apply it with a newer spec.image."
            if server["version"] > version else f"and the oldest that can be imported is {OLDEST}. Upgrade it first.")]
    if server["standby"]:
        return ["The source is a standby, which cannot show that writes have stopped. Name its primary in the Secret."]
    found = list(of_replication(server, names)) if order["online"] else []
    size = 0
    for name in names:
        try:
            size += theirs(name).value("pg_database_size(current_database())")
            found += [f"In database {name}: {problem}" for problem in of_database(theirs(name), server, order)]
        except Trouble as trouble:
            found.append(unreachable(trouble))
    return found + list(of_room(size, order["mostBytes"]))


def of_replication(server: Row, names: list[str]) -> Iterator[str]:
    if server["wal_level"] != "logical":
        yield f"The source's wal_level is {server['wal_level']}. Set it to logical and restart it, or use mode Offline."
    if "*" in server["names"]:
        yield ("The source's synchronous_standby_names has a *, so its commits would wait for this import."
               " Name its standbys instead.")
    own = HERE.value("""select json_object_agg(name, setting::int) from pg_settings
                        where name ^@ 'max_' and vartype = 'integer'""")
    needed = max(len(names) + 1, min(own["max_logical_replication_workers"],
                                     (own["max_sync_workers_per_subscription"] + 1) * len(names)))
    origins = "max_active_replication_origins" if "max_active_replication_origins" in own else "max_replication_slots"
    for parameter, least in {"max_logical_replication_workers": needed, "max_sync_workers_per_subscription": 1,
                             "max_worker_processes": needed + 3, origins: needed}.items():
        if own[parameter] < least:
            yield f"Following {len(names)} databases needs {parameter} of at least {least} in spec.postgres.parameters."
    for free, parameter in (server["slots"], "max_replication_slots"), (server["senders"], "max_wal_senders"):
        if free < needed:
            yield f"The import needs {needed} of the source's {parameter}, and {free} are free. Raise it."
    try:
        run("psql", "-Xw", "-cIDENTIFY_SYSTEM", f"--dbname={theirs(names[0]).address} replication=database")
    except Trouble as trouble:
        yield (f"The source refuses a replication connection: {trouble}. Run ALTER ROLE {quoted(server['role'])}"
               " REPLICATION, or grant the service's own replication role.")


def of_database(source: Database, server: Row, order: Row) -> Iterator[str]:
    role, listed = quoted(server["role"]), tables(source)
    if names := [it["name"] for it in listed if not it["readable"]] + source.column(UNREADABLE):
        yield f"{role} cannot read {some(names)}. Grant it their owners' roles, or those rights."
    if names := [it["name"] for it in listed if it["filtered"]]:
        yield f"row security would hide rows of {some(names)}. Run ALTER ROLE {role} BYPASSRLS."
    for whose, locks in ("the source's", server["locks"]), ("this cluster's", HERE.rows(SERVER)[0]["locks"]):
        # The rest of the lock table is for the other sessions.
        if len(listed) > locks:
            yield f"pg_dump must lock its {len(listed)} tables at once. Raise {whose} max_locks_per_transaction."
    if order["online"]:
        yield from of_publishing(source, role, [it for it in listed if it["logged"]])
    available = HERE.column("select name from pg_available_extensions")
    if missing := set(source.column("select extname from pg_extension")) - set(available):
        yield f"the image lacks the extensions {some(missing)}. Use a spec.image that has them, or drop them."
    if missing := set(source.column(COLLATIONS)) - set(HERE.column("select collname from pg_collation")):
        yield f"the image lacks the collations {some(missing)}. Use a spec.image that has those locales."
    locale = import_schema.locale_of(source)
    try:
        import_schema.create_scratch(locale)
    except Trouble as trouble:
        yield f"its locale cannot be used here. {trouble}. Use a spec.image that has it."
    import_schema.drop(import_schema.SCRATCH)


def of_publishing(source: Database, role: str, logged: list[Row]) -> Iterator[str]:
    if owners := {quoted(it["owner"]) for it in logged if not it["owned"]}:
        yield f"only a table's owner may publish it. Run GRANT {some(owners)} TO {role}."
    if not source.value("has_database_privilege(current_database(), 'create')"):
        yield f"{role} cannot publish. Run GRANT CREATE ON DATABASE {quoted(source.name)} TO {role}."
    if names := [it["name"] for it in logged if it["key_index"] is None and not it["whole_row"]]:
        yield (f"these tables have no replica identity, so publishing them would make their updates fail:"
               f" {some(names)}. Give each a primary key, or run ALTER TABLE ... REPLICA IDENTITY FULL.")
    for name in source.column("""select name from pg_settings
                                 where name in ('statement_timeout', 'transaction_timeout') and reset_val <> '0'"""):
        yield f"{name} would end the copy of a large table. Run ALTER ROLE {role} SET {name} = 0."


def of_room(size: int, most: int) -> Iterator[str]:
    """Building an index sorts on the disk, and the WAL may share the volume."""
    total, free = space.measure(space.VOLUMES["data"])
    wal = 0 if space.VOLUMES["wal"].exists() else HERE.value("pg_size_bytes(current_setting('max_wal_size'))")
    needed = size * 11 // 10 + min(wal, size)
    if needed > free + max(0, most - total):
        yield (f"The source holds {size >> 20} MiB, which needs {needed >> 20} MiB here, and {free >> 20} MiB are"
               " free. Raise spec.storage.size.")
