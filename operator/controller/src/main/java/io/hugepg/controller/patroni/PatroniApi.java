package io.hugepg.controller.patroni;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.cluster.Instance;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.HttpsURLConnection;

/** What the operator asks of Patroni. A call may last as long as the action, so no pass makes one. */
public final class PatroniApi {
    private static final int CONNECT_MILLIS = 3_000;
    private static final int ANSWER_MILLIS = 600_000;
    private static final int LONGEST_ANSWER = 300;

    private PatroniApi() {}

    public static void switchover(Endpoint primary, String from, String to) throws IOException {
        post(primary, "/switchover", Map.of("leader", Instance.podOf(from), "candidate", Instance.podOf(to)));
    }

    /** Patroni refuses if the instance no longer has the role in which its restart was planned. */
    public static void restart(Endpoint instance, boolean primary) throws IOException {
        post(instance, "/restart", Map.of("role", primary ? "primary" : "replica"));
    }

    public static void reload(Endpoint instance) throws IOException {
        post(instance, "/reload", Map.of());
    }

    private static void post(Endpoint endpoint, String path, Map<String, String> body) throws IOException {
        HttpsURLConnection request =
                (HttpsURLConnection) URI.create("https://" + endpoint.at(Names.PATRONI_PORT) + path)
                        .toURL()
                        .openConnection(Proxy.NO_PROXY);
        try {
            request.setSSLSocketFactory(endpoint.tls().getSocketFactory());
            // The context checks the chain. A pod's address is in no certificate, so there is no host name to check.
            request.setHostnameVerifier(
                    (host, session) -> host.replaceAll("[\\[\\]]", "").equals(endpoint.address()));
            request.setConnectTimeout(CONNECT_MILLIS);
            request.setReadTimeout(ANSWER_MILLIS);
            request.setRequestProperty("Content-Type", "application/json");
            request.setDoOutput(true);
            byte[] bytes = Json.write(body).getBytes(StandardCharsets.UTF_8);
            // In streaming mode the JDK never sends a request twice.
            request.setFixedLengthStreamingMode(bytes.length);
            try (OutputStream out = request.getOutputStream()) {
                out.write(bytes);
            }
            int status = request.getResponseCode();
            if (status / 100 != 2) {
                try (InputStream error =
                        Objects.requireNonNullElse(request.getErrorStream(), InputStream.nullInputStream())) {
                    throw new IOException("Patroni answered " + status + ": "
                            + new String(error.readNBytes(LONGEST_ANSWER), StandardCharsets.UTF_8));
                }
            }
        } finally {
            request.disconnect();
        }
    }
}
