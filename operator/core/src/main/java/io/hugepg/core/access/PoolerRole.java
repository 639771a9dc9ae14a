package io.hugepg.core.access;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The role as which a pooler looks up password verifiers, and the function that it alone may call. */
public final class PoolerRole {
    public static final String NAME = "hugepg_pooler";

    /**
     * The check of the session's user holds whatever is granted later, or by default. A role that may not sign in gets a
     * verifier that no password fits, so that a client cannot tell which roles exist. All those share one name, as
     * PgBouncer never forgets one.
     */
    private static final String LOOKUP = """
            begin
                if session_user <> 'hugepg_pooler' then return; end if;
                return query select rolname::text, rolpassword from pg_authid
                    where rolname = $1::name and rolname !~ '^hugepg_|[[:cntrl:]]' and rolcanlogin and not rolsuper
                        and rolconnlimit <> 0 and coalesce(rolvaliduntil > now(), true)
                        and starts_with(rolpassword, 'SCRAM-SHA-256$');
                if not found then
                    return query select 'hugepg_nobody', format('SCRAM-SHA-256$4096:%s$%s:%2$s',
                        encode(substr(sha256(textsend($1 || rolpassword)), 1, 16), 'base64'),
                        encode(sha256(uuid_send(gen_random_uuid())), 'base64'))
                    from pg_authid where rolname = session_user;
                end if;
            end
            """;

    /** One row, with the role's verifier and whether all else is as it should be; none if there is no role. */
    public static final String STATE = """
            select coalesce(rolpassword, ''), (rolcanlogin and not rolsuper and rolconnlimit = -1
                and coalesce(rolvaliduntil = 'infinity', true) and has_database_privilege(r.oid, 'postgres', 'connect')
                and exists (select from pg_proc p join pg_namespace n on n.oid = pronamespace
                    where p.oid = to_regprocedure('hugepg_pooler.lookup(text)') and prosrc = $body$%s$body$
                        and prosecdef and proconfig = '{"search_path=pg_catalog, pg_temp"}'
                        and proowner = 'postgres'::regrole and nspowner = proowner
                        and has_schema_privilege(r.oid, n.oid, 'usage') and has_function_privilege(r.oid, p.oid, 'execute')
                        and not has_function_privilege('public', p.oid, 'execute')))::text
            from pg_authid r where rolname = 'hugepg_pooler'
            """.formatted(LOOKUP);

    /** The statements of one grant are one transaction, so a sign-in never finds the function missing. */
    private static final String SET_UP = """
            alter role hugepg_pooler login nosuperuser connection limit -1 valid until 'infinity';
            grant connect on database postgres to hugepg_pooler;
            drop schema if exists hugepg_pooler cascade;
            create schema hugepg_pooler;
            grant usage on schema hugepg_pooler to hugepg_pooler;
            create function hugepg_pooler.lookup(text) returns table (name text, verifier text)
                language plpgsql stable security definer set search_path = pg_catalog, pg_temp as $body$%s$body$;
            revoke all on function hugepg_pooler.lookup(text) from public;
            grant execute on function hugepg_pooler.lookup(text) to hugepg_pooler;
            """.formatted(LOOKUP);

    private static final List<String> SETTINGS = List.of(
            "role = 'none'",
            "search_path = pg_catalog",
            "default_transaction_isolation = 'read committed'",
            "idle_session_timeout = 0",
            "statement_timeout = 0",
            "transaction_timeout = 0",
            "log_statement = 'none'",
            "log_min_duration_statement = -1");

    private static final String SUBJECT = "role " + NAME;

    public static final Grants.Grant REMOVAL = new Grants.Grant(
            SUBJECT,
            "drop schema if exists hugepg_pooler cascade; drop owned by hugepg_pooler; drop role hugepg_pooler");

    private PoolerRole() {}

    /** {@code verifier} is a new one, if the role's password is not the pooler's. */
    public static List<Grants.Grant> grants(boolean exists, boolean sound, Optional<String> verifier) {
        String sql = (exists ? "" : "create " + SUBJECT + ";")
                + verifier.map(text -> "alter " + SUBJECT + " password '" + text + "';")
                        .orElse("")
                + (sound
                        ? ""
                        : SET_UP
                                + SETTINGS.stream()
                                        .map(setting ->
                                                "alter " + SUBJECT + " in database postgres set " + setting + ";")
                                        .collect(Collectors.joining()));
        return sql.isEmpty() ? List.of() : List.of(new Grants.Grant(SUBJECT, sql));
    }
}
