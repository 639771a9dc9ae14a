package io.hugepg.controller.pooler;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.plan.step.Pause;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import javax.net.ssl.SSLSocket;

/** A connection to the process that runs PgBouncer in a pooler pod. Each request and each answer is a line of JSON. */
public final class PoolerLink implements AutoCloseable {
    private static final Duration TO_CONNECT = Duration.ofMillis(1500);

    /** A pod may take a second to let its logins finish. */
    private static final Duration TO_ANSWER = Duration.ofMillis(1500);

    private static final int LONGEST_ANSWER = 16 << 10;

    private final Socket socket;
    private final InputStream answers;

    private PoolerLink(Socket socket) throws IOException {
        this.socket = socket;
        this.answers = new BufferedInputStream(socket.getInputStream());
    }

    public static PoolerLink open(Endpoint pod) throws IOException {
        Socket plain = new Socket(Proxy.NO_PROXY);
        try {
            plain.setTcpNoDelay(true);
            plain.connect(new InetSocketAddress(pod.address(), Names.POOLER_CONTROL_PORT), (int) TO_CONNECT.toMillis());
            plain.setSoTimeout((int) TO_CONNECT.toMillis());
            // The context checks the chain. A pod's address is in no certificate, so there is no host name to check.
            SSLSocket tls = (SSLSocket)
                    pod.tls().getSocketFactory().createSocket(plain, pod.address(), Names.POOLER_CONTROL_PORT, true);
            tls.startHandshake();
            return new PoolerLink(tls);
        } catch (IOException e) {
            plain.close();
            throw e;
        }
    }

    public PoolerView.Report status() throws IOException {
        return ask(Map.of("ask", "status"), Duration.ZERO);
    }

    /** Holds the clients, and answers once no transaction is open or the time is up. The pod then watches the successor, if one is given. */
    PoolerView.Report pause(Duration limit, String successor) throws IOException {
        return ask(Map.of("ask", "pause", "seconds", limit.toSeconds(), "successor", successor), limit);
    }

    /** Extends a pause, unless that has ended. */
    PoolerView.Report renew() throws IOException {
        return ask(Map.of("ask", "renew"), Pause.TO_DRAIN);
    }

    PoolerView.Report resume() throws IOException {
        return ask(Map.of("ask", "resume"), Duration.ZERO);
    }

    private PoolerView.Report ask(Map<String, Object> request, Duration work) throws IOException {
        socket.setSoTimeout((int) TO_ANSWER.plus(work).toMillis());
        socket.getOutputStream().write((Json.write(request) + "\n").getBytes(StandardCharsets.US_ASCII));
        Instant deadline = Instant.now().plus(TO_ANSWER).plus(work);
        StringBuilder line = new StringBuilder();
        for (int next = answers.read(); next != '\n'; next = answers.read()) {
            if (next < 0 || line.length() > LONGEST_ANSWER || Instant.now().isAfter(deadline)) {
                throw new IOException("The pooler gave no whole answer");
            }
            line.append((char) next);
        }
        return Json.read(line.toString(), JsonNode.class)
                .flatMap(tree -> Json.readStrictly(tree, PoolerView.Report.class))
                .orElseThrow(() -> new IOException("The pooler's answer cannot be read"));
    }

    @Override
    public void close() {
        try {
            // Java would wait for the peer's last words for as long as for an answer.
            socket.setSoTimeout(1);
            socket.close();
        } catch (IOException alreadyBroken) {
            // A pause ends by itself.
        }
    }
}
