package io.hugepg.controller.postgres;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.kube.Names;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.SocketFactory;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** Opens superuser sessions, with the operator's certificate. */
public final class Sessions {
    /** The database for what concerns the whole server. */
    public static final String MAINTENANCE = "postgres";

    static final String TOO_MANY_CONNECTIONS = "53300";

    /** What users have set for the server, a database or a role must not bend or block our sessions. */
    private static final String OPTIONS = """
            role=none search_path=pg_catalog synchronous_commit=local default_transaction_read_only=off
            default_transaction_isolation=read\\_committed default_transaction_deferrable=off lock_timeout=2s
            idle_session_timeout=0 idle_in_transaction_session_timeout=0 transaction_timeout=0 event_triggers=off
            session_replication_role=origin local_preload_libraries= session_preload_libraries= exit_on_error=off
            standard_conforming_strings=on array_nulls=on bytea_output=hex quote_all_identifiers=off
            transform_null_equals=off row_security=on check_function_bodies=on default_tablespace= temp_tablespaces=
            default_table_access_method=heap temp_file_limit=-1 work_mem=4MB max_stack_depth=2MB jit=off
            debug_parallel_query=off client_min_messages=error log_statement=none log_min_duration_statement=-1
            log_min_duration_sample=-1 log_transaction_sample_rate=0 log_min_error_statement=panic
            icu_validation_level=error auto_explain.log_min_duration=-1 pgaudit.log=none pg_stat_statements.track=none
            """.replaceAll("(\\S+)\\s+", "-c $1 ").replace("\\_", "\\ ");

    private static final int CONNECT_SECONDS = 2;
    private static final Driver DRIVER = new Driver();

    /** The driver takes only text, so a socket reaches its factory by a key into this. */
    private static final Map<String, Supplier<Socket>> CONNECTING = new ConcurrentHashMap<>();

    private Sessions() {}

    public static Connection open(Endpoint endpoint, String database, Duration patience) throws SQLException {
        try {
            return open(endpoint, database, patience, new Properties());
        } catch (SQLException e) {
            if (!TOO_MANY_CONNECTIONS.equals(e.getSQLState())) {
                throw e;
            }
            // A WAL sender with a database speaks SQL, and takes none of max_connections.
            Properties sender = new Properties();
            PGProperty.REPLICATION.set(sender, "database");
            PGProperty.ASSUME_MIN_SERVER_VERSION.set(sender, "17");
            PGProperty.PREFER_QUERY_MODE.set(sender, "simple");
            return open(endpoint, database, patience, sender);
        }
    }

    private static Connection open(Endpoint endpoint, String database, Duration patience, Properties properties)
            throws SQLException {
        String key = UUID.randomUUID().toString();
        PGProperty.USER.set(properties, "postgres");
        PGProperty.APPLICATION_NAME.set(properties, "hugepg");
        // The socket speaks TLS itself, and nothing else.
        PGProperty.SSL_MODE.set(properties, "disable");
        PGProperty.SOCKET_FACTORY.set(properties, Factory.class.getName());
        PGProperty.SOCKET_FACTORY_ARG.set(properties, key);
        PGProperty.GSS_ENC_MODE.set(properties, "disable");
        // Only text is checked on its way in.
        PGProperty.BINARY_TRANSFER.set(properties, false);
        PGProperty.CONNECT_TIMEOUT.set(properties, CONNECT_SECONDS);
        PGProperty.SOCKET_TIMEOUT.set(properties, (int) patience.toSeconds());
        PGProperty.OPTIONS.set(properties, OPTIONS + " -c statement_timeout=" + patience.toMillis());
        String url = "jdbc:postgresql://" + endpoint.at(Names.POSTGRES_PORT) + "/"
                + URLEncoder.encode(database, StandardCharsets.UTF_8);
        CONNECTING.put(key, () -> new SessionSocket(endpoint.tls(), patience));
        try {
            return Objects.requireNonNull(DRIVER.connect(url, properties));
        } finally {
            CONNECTING.remove(key);
        }
    }

    /** Made by the driver, which asks only for sockets that it connects itself. */
    public static final class Factory extends SocketFactory {
        private final Supplier<Socket> sockets;

        public Factory(String key) {
            sockets = Objects.requireNonNull(CONNECTING.get(key));
        }

        @Override
        public Socket createSocket() {
            return sockets.get();
        }

        @Override
        public Socket createSocket(String host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }
    }
}
