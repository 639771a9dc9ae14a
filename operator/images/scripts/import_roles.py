"""What lies outside a source's databases: roles, memberships, settings, and the databases' owners and grants."""
from servers import HERE, Database, Trouble, some
from wire import Row, literal, quoted

OWN = "'^(postgres$|pg_|hugepg_)'"
FLAGS = {"rolsuper": "superuser", "rolinherit": "inherit", "rolcreaterole": "createrole", "rolcreatedb": "createdb",
         "rolcanlogin": "login", "rolreplication": "replication", "rolbypassrls": "bypassrls"}
MEMBERSHIPS = f"""
select pg_get_userbyid(roleid) as role, pg_get_userbyid(member) as member, to_json(m) as options from pg_auth_members m
where pg_get_userbyid(member) !~ {OWN} and pg_get_userbyid(roleid) !~ '^hugepg_'
"""
SETTINGS = f"""
select rolname as role, datname as database, split_part(setting, '=', 1) as name,
       substr(setting, strpos(setting, '=') + 1) as value
from pg_db_role_setting left join pg_roles r on r.oid = setrole left join pg_database d on d.oid = setdatabase,
     unnest(setconfig) as setting
where coalesce(rolname, '') !~ {OWN}
"""
DATABASE = """
select format('alter database %I owner to %I;', datname, pg_get_userbyid(datdba))
       || format('alter database %I connection limit %s;', datname, datconnlimit)
       || format('comment on database %I is %L;', datname, shobj_description(oid, 'pg_database'))
       || case when datacl is null then '' else
              format('revoke all on database %I from public, %I;', datname, pg_get_userbyid(datdba)) end
       || coalesce((select string_agg(format('grant %s on database %I to %s%s;', privilege_type, datname,
                        case grantee when 0 then 'public' else grantee::regrole::text end,
                        case when is_grantable then ' with grant option' end), '')
                    from aclexplode(datacl) where grantee::regrole::text !~ '^hugepg_'), '')
from pg_database where datname = current_database()
"""


def copy_roles(source: Database) -> list[str]:
    """Makes the roles that are missing, and sets passwords. Returns the roles whose password cannot be read.

    A role that is here keeps its attributes: its login may have been taken away at the source for the cutover.
    """
    readable = source.value("has_table_privilege('pg_authid', 'select')")
    roles = source.rows(f"""select *, shobj_description(oid, 'pg_authid') as comment
                            from {"pg_authid" if readable else "pg_roles"} where rolname !~ {OWN}""")
    present = set(HERE.column("select rolname from pg_roles"))
    script = "begin;\n"
    for role in roles:
        name = quoted(role["rolname"])
        if role["rolname"] not in present:
            flags = " ".join("no" * (not role[column]) + word for column, word in FLAGS.items())
            script += f"create role {name} {flags} connection limit {role['rolconnlimit']};\n"
            if role["rolvaliduntil"]:
                script += f"alter role {name} valid until {literal(role['rolvaliduntil'])};\n"
            if role["comment"]:
                script += f"comment on role {name} is {literal(role['comment'])};\n"
        if readable and role["rolpassword"]:
            script += f"alter role {name} password {literal(role['rolpassword'])};\n"
    known = present | {role["rolname"] for role in roles}
    memberships = [it for it in source.rows(MEMBERSHIPS) if it["role"] in known]
    kept = {(it["role"], it["member"]) for it in memberships}
    for gone in (it for it in HERE.rows(MEMBERSHIPS) if (it["role"], it["member"]) not in kept):
        script += f"revoke {quoted(gone['role'])} from {quoted(gone['member'])};\n"
    for role_name, member in kept:
        grants = [it["options"] for it in memberships if (it["role"], it["member"]) == (role_name, member)]
        options = ", ".join(f"{word} {any(it[word + '_option'] for it in grants)}"
                            for word in ("admin", "inherit", "set") if word + "_option" in grants[0])
        script += f"grant {quoted(role_name)} to {quoted(member)} with {options};\n"
    HERE.run(script + "commit")
    return [role["rolname"] for role in roles if not readable]


def keep_own_password(order: Row) -> None:
    """The one password that is always known."""
    source = order["source"]
    if source["password"] and HERE.value(f"{literal(source['username'])} !~ {OWN}"):
        HERE.run(f"""select format('alter role %I password %L', rolname, {literal(source["password"])}) from pg_authid
                     where rolname = {literal(source["username"])} and rolpassword is null \\gexec""")


def read_settings(source: Database, databases: list[str]) -> list[Row]:
    """A database that is read-only by default has been made so for the move."""
    return [it for it in source.rows(SETTINGS) if it["database"] in (None, *databases)
            and (it["role"] or it["name"] != "default_transaction_read_only")]


def apply_settings(settings: list[Row]) -> list[str]:
    """FROM CURRENT keeps a list as the source stored it. Returns the settings that this server refuses."""
    refused = []
    for setting in settings:
        role = quoted(setting["role"]) if setting["role"] else "all"
        scope = f" in database {quoted(setting['database'])}" if setting["database"] else ""
        name, value = setting["name"], literal(setting["value"])
        alter = f"alter role {role}{scope} set {quoted(name)}"
        try:
            HERE.run(f"""select set_config({literal(name)}, {value}, false); {alter} from current"""
                     if name.endswith(("search_path", "_libraries", "_tablespaces")) else f"{alter} = {value}")
        except Trouble:
            refused.append(f"{name} of {setting['role'] or setting['database'] or 'all roles'}")
    return refused


def notes(unread: list[str], refused: list[str]) -> str:
    weak = HERE.column("select rolname from pg_authid where rolpassword like 'md5%' and rolcanlogin")
    unset = set(unread) & set(HERE.column("select rolname from pg_authid where rolpassword is null and rolcanlogin"))
    return "".join(f" {words}: {some(names, 50)}." for words, names in [
        ("The source did not show the passwords of these roles, so set them here", unset),
        ("These roles have MD5 passwords, which the default hba rule refuses, so set them anew", weak),
        ("This server refused these settings", refused)] if names)
