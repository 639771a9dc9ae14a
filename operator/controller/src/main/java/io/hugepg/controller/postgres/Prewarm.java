package io.hugepg.controller.postgres;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.plan.operation.PrewarmResult;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Loads the blocks in the primary's buffers into a replica's.
 *
 * <p>That needs a function in each database. Installing an extension there would show in users' dumps and migrations, so
 * the extensions' C functions are declared in {@code pg_catalog}, which is never dumped, for the superuser alone.
 */
public final class Prewarm implements AutoCloseable {
    private static final int ROWS_AT_A_TIME = 16;
    private static final Duration POLL = Duration.ofMillis(100);

    private static final String BUFFERS = "hugepg_buffers()";
    private static final String BUFFERS_BODY =
            "returns setof record as '$libdir/pg_buffercache', 'pg_buffercache_pages'";
    private static final String LOAD = "hugepg_prewarm(regclass, text, text, bigint, bigint)";
    private static final String LOAD_BODY = "returns bigint as '$libdir/pg_prewarm', 'pg_prewarm'";

    /** The hottest blocks that the replica has room for, in runs of one file that are small enough to pass along. */
    private static final String HOT_BLOCKS = """
            select datname, space, file, (array['main', 'fsm', 'vm'])[fork + 1], array_agg(block order by block)::text, sum(count(*)) over ()::int8
            from (select * from hugepg_buffers()
                    as (id int, file oid, space oid, db oid, fork int2, block int8, dirty bool, uses int2, pins int)
                  where fork < 3 order by uses desc limit ?) as hot
            join pg_database on oid = db and datallowconn and not datistemplate
            group by datname, space, file, fork, block / 8192
            order by datname, avg(uses) desc
            """;

    private static final String LOAD_BLOCKS = """
            with relation as materialized (
              select oid, ?::text as fork, pg_relation_size(oid, ?) / current_setting('block_size')::int as blocks
              from pg_class where oid = pg_filenode_relation(?::oid, ?::oid) and relpersistence = 'p')
            select coalesce(sum(hugepg_prewarm(oid, 'buffer', fork, block, block)), 0)
            from relation, unnest(?::int8[]) as block where block < blocks
            """;

    /** pg_dump prints the rights on a catalog function unless they are its initial ones, and no other server could load that. */
    private static final String AS_BUILT_IN = """
    insert into pg_init_privs (objoid, classoid, objsubid, privtype, initprivs)
    select oid, tableoid, 0, 'i', proacl from pg_proc where oid = 'pg_catalog.%s'::regprocedure""";

    private final Endpoint primary;
    private final Endpoint replica;
    private final Instant deadline;
    private String database = "";
    private @Nullable Connection target;

    private Prewarm(Endpoint primary, Endpoint replica, Duration limit) {
        this.primary = primary;
        this.replica = replica;
        this.deadline = Instant.now().plus(limit);
    }

    public static PrewarmResult run(Endpoint primary, Endpoint replica, Duration limit)
            throws SQLException, InterruptedException {
        try (Prewarm prewarm = new Prewarm(primary, replica, limit)) {
            return prewarm.copy();
        }
    }

    private PrewarmResult copy() throws SQLException, InterruptedException {
        long loaded = 0;
        long wanted = 0;
        try (Connection source = open(primary, Sessions.MAINTENANCE)) {
            declare(source, BUFFERS, BUFFERS_BODY);
            source.setAutoCommit(false);
            try (PreparedStatement hot = source.prepareStatement(HOT_BLOCKS)) {
                hot.setLong(1, capacity());
                hot.setFetchSize(ROWS_AT_A_TIME);
                try (ResultSet run = hot.executeQuery()) {
                    while (run.next() && Instant.now().isBefore(deadline)) {
                        wanted = Columns.asLong(run.getString(6));
                        loaded += load(session(run.getString(1)), run);
                    }
                }
            }
        }
        return new PrewarmResult(loaded, wanted, !Instant.now().isBefore(deadline));
    }

    private long capacity() throws SQLException {
        try (Connection session = open(replica, Sessions.MAINTENANCE)) {
            return number(session, "select setting::int8 from pg_settings where name = 'shared_buffers'");
        }
    }

    /** A session on the replica in that database, once the function has been replicated to it. */
    private Connection session(String wanted) throws SQLException, InterruptedException {
        if (target != null && wanted.equals(database)) {
            return target;
        }
        close();
        try (Connection source = open(primary, wanted)) {
            declare(source, LOAD, LOAD_BODY);
        }
        Connection session = open(replica, wanted);
        target = session;
        database = wanted;
        while (!exists(session, LOAD) && Instant.now().isBefore(deadline)) {
            Thread.sleep(POLL.toMillis());
        }
        return session;
    }

    private static long load(Connection session, ResultSet run) throws SQLException {
        try (PreparedStatement load = session.prepareStatement(LOAD_BLOCKS)) {
            load.setString(1, run.getString(4));
            load.setString(2, run.getString(4));
            load.setString(3, run.getString(2));
            load.setString(4, run.getString(3));
            load.setString(5, run.getString(5));
            try (ResultSet result = load.executeQuery()) {
                result.next();
                return Columns.asLong(result.getString(1));
            }
        } catch (SQLException e) {
            // A table may be dropped, truncated or locked meanwhile. That costs only its own blocks.
            if (session.isClosed()) {
                throw e;
            }
            return 0;
        }
    }

    private static void declare(Connection session, String signature, String body) throws SQLException {
        if (!exists(session, signature)) {
            try (Statement statement = session.createStatement()) {
                statement.execute("begin; set local event_triggers = off; create or replace function pg_catalog."
                        + signature + " " + body + " language c; revoke all on function pg_catalog." + signature
                        + " from public; " + AS_BUILT_IN.replace("%s", signature) + "; commit");
            }
        }
    }

    private static boolean exists(Connection session, String signature) throws SQLException {
        return number(session, "select count(to_regprocedure('pg_catalog." + signature + "'))") == 1;
    }

    private static long number(Connection session, String query) throws SQLException {
        try (Statement statement = session.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return Columns.asLong(result.getString(1));
        }
    }

    private Connection open(Endpoint endpoint, String name) throws SQLException {
        return Sessions.open(
                endpoint,
                name,
                Duration.ofSeconds(
                        Math.max(1, Duration.between(Instant.now(), deadline).toSeconds())));
    }

    @Override
    public void close() throws SQLException {
        if (target != null) {
            target.close();
            target = null;
        }
    }
}
