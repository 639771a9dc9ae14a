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

    private static final int CONNECT_SECONDS = 2;
    private static final Driver DRIVER = new Driver();

    /** The driver takes only text, so a socket reaches its factory by a key into this. */
    private static final Map<String, Supplier<Socket>> CONNECTING = new ConcurrentHashMap<>();

    private Sessions() {}

    public static Connection open(Endpoint endpoint, String database, Duration patience) throws SQLException {
        String key = UUID.randomUUID().toString();
        Properties properties = new Properties();
        PGProperty.USER.set(properties, "postgres");
        PGProperty.APPLICATION_NAME.set(properties, "hugepg");
        // The socket speaks TLS itself, and nothing else.
        PGProperty.SSL_MODE.set(properties, "disable");
        PGProperty.SOCKET_FACTORY.set(properties, Factory.class.getName());
        PGProperty.SOCKET_FACTORY_ARG.set(properties, key);
        PGProperty.GSS_ENC_MODE.set(properties, "disable");
        PGProperty.CONNECT_TIMEOUT.set(properties, CONNECT_SECONDS);
        PGProperty.SOCKET_TIMEOUT.set(properties, (int) patience.toSeconds());
        // What the user has set for their own sessions must not bend or block ours.
        PGProperty.OPTIONS.set(
                properties,
                "-c search_path=pg_catalog -c synchronous_commit=local -c default_transaction_read_only=off"
                        + " -c default_transaction_isolation=read\\ committed -c log_statement=none"
                        + " -c log_min_duration_statement=-1 -c log_min_duration_sample=-1"
                        + " -c log_transaction_sample_rate=0 -c log_min_error_statement=panic -c jit=off"
                        + " -c lock_timeout=2s -c idle_in_transaction_session_timeout=0 -c transaction_timeout=0"
                        + " -c statement_timeout=" + patience.toMillis());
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
