package io.hugepg.controller.patroni;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.pki.KeepAlive;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSocket;

/** A client for Patroni's REST API. A call may last as long as its action, so it must run in the background. */
public final class PatroniApi {
    private static final int CONNECT_MILLIS = 3_000;
    private static final int ANSWER_MILLIS = 600_000;
    private static final int HANDSHAKE_MILLIS = 10_000;
    private static final int LONGEST_ANSWER = 1024;
    private static final Pattern ANSWER = Pattern.compile("(?s)HTTP/\\S+ (\\d{3}).*?\r\n\r\n(.*)");

    private PatroniApi() {}

    public static void switchover(Endpoint primary, String from, String to) throws IOException {
        post(primary, "/switchover", Map.of("leader", Instance.podOf(from), "candidate", Instance.podOf(to)));
    }

    /** Patroni refuses if the instance no longer has the role in which its restart was planned. */
    public static void restart(Endpoint instance, String role) throws IOException {
        post(instance, "/restart", Map.of("role", role));
    }

    public static void reload(Endpoint instance) throws IOException {
        post(instance, "/reload", Map.of());
    }

    private static void post(Endpoint endpoint, String path, Map<String, String> body) throws IOException {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            // The JDK's HTTP clients cannot set keepalives.
            KeepAlive.enable(socket);
            socket.connect(new InetSocketAddress(endpoint.address(), Names.PATRONI_PORT), CONNECT_MILLIS);
            socket.setSoTimeout(HANDSHAKE_MILLIS);
            // The context checks the chain. A pod's address is in no certificate, so there is no host name to check.
            SSLSocket tls = (SSLSocket) endpoint.tls()
                    .getSocketFactory()
                    .createSocket(socket, endpoint.address(), Names.PATRONI_PORT, true);
            tls.startHandshake();
            tls.setSoTimeout(ANSWER_MILLIS);
            String json = Json.write(body);
            tls.getOutputStream()
                    .write(("POST " + path + " HTTP/1.0\r\nContent-Length: " + json.length() + "\r\n\r\n" + json)
                            .getBytes(StandardCharsets.US_ASCII));
            String answer = new String(tls.getInputStream().readNBytes(LONGEST_ANSWER), StandardCharsets.UTF_8);
            Matcher parts = ANSWER.matcher(answer);
            if (!parts.matches()) {
                throw new IOException("Patroni gave no answer");
            }
            if (!parts.group(1).startsWith("2")) {
                throw new IOException("Patroni answered " + parts.group(1) + ": " + Excerpt.message(parts.group(2)));
            }
        }
    }
}
