package io.hugepg.e2e.scale;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** Listens on port 5432 of every pod address, with the TLS of the cluster that has that address. */
final class Servers {
    /** This namespace's loopback answers for all of it. */
    static final String NETWORK = "10.244.0.1/16";

    private final Map<String, Server> byAddress = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Chores chores;

    private record Server(SimulatedDatabase database, boolean primary) {}

    Servers(Chores chores) throws IOException {
        this.chores = chores;
        ServerSocket listener = new ServerSocket(5432, 128);
        threads.execute(() -> accept(listener));
    }

    /** Returns the new server's address. */
    synchronized String serve(SimulatedDatabase database, boolean primary) {
        String address = "10.244." + (1 + byAddress.size() / 200) + "." + (1 + byAddress.size() % 200);
        byAddress.put(address, new Server(database, primary));
        return address;
    }

    /** From the data of a cluster's TLS Secret. */
    static SSLContext tls(Map<String, String> secret) {
        Function<String, InputStream> file =
                key -> new ByteArrayInputStream(Base64.getDecoder().decode(secret.get(key)));
        try {
            CertificateFactory certificates = CertificateFactory.getInstance("X.509");
            String pem = new String(file.apply("postgres.key").readAllBytes(), StandardCharsets.US_ASCII);
            byte[] key = Base64.getMimeDecoder().decode(pem.replaceAll("-----.*-----", ""));
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry("authority", certificates.generateCertificate(file.apply("ca.crt")));
            store.setKeyEntry(
                    "server",
                    KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key)),
                    new char[0],
                    new Certificate[] {certificates.generateCertificate(file.apply("postgres.crt"))});
            KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
            keys.init(store, new char[0]);
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("The cluster's certificates are unusable", e);
        }
    }

    private void accept(ServerSocket listener) {
        try {
            while (true) {
                Socket socket = listener.accept();
                threads.execute(() -> converse(socket));
            }
        } catch (IOException e) {
            chores.fail(e);
        }
    }

    private void converse(Socket socket) {
        Server server = byAddress.get(socket.getLocalAddress().getHostAddress());
        try (socket) {
            socket.setTcpNoDelay(true);
            Wire.acceptTls(socket);
            SSLSocket secure =
                    (SSLSocket) server.database().tls().getSocketFactory().createSocket(socket, null, true);
            secure.setNeedClientAuth(true);
            secure.startHandshake();
            // Postgres resumes no session, so the operator must pay for a whole handshake each time.
            secure.getSession().invalidate();
            new Wire(secure, sql -> server.database().answer(sql, server.primary())).serve();
        } catch (IOException e) {
            // The operator has given up on this connection, or was stopped. Its status shows the first.
            System.out.println("A session broke: " + e);
        } catch (RuntimeException e) {
            chores.fail(e);
        }
    }
}
