package io.hugepg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.hugepg.cli.command.Exit;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code switchover} and {@code restart}, against an API server whose cluster moves on with each read. */
class ActionTest {
    private static final String CLUSTER = """
            {"apiVersion": "hugepg.io/v1", "kind": "PostgresCluster",
             "metadata": {"name": "shop", "namespace": "sales", "uid": "u"},
             "spec": {"instances": 2},
             "status": {"primary": "%s", "instances": [{"name": "shop-2", "role": "replica", "ready": true}],
                        "conditions": [{"type": "Ready", "status": "True", "reason": "Any", "message": "%s"}]}}""";

    /** Zero until the annotation is set. */
    private final AtomicInteger step = new AtomicInteger();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            switchover | Switched over: shop-2 is now the primary, in place of shop-1.
            restart    | Restarted shop: every pod is new, and shop-2 is the primary.
            """)
    void itEndsWithWhatHappenedAndKeepsProgressApart(String command, String outcome, @TempDir Path folder)
            throws IOException {
        HttpServer api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        api.createContext("/", this::answer);
        api.start();
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        try {
            Path config = Files.writeString(
                    folder.resolve("config"), """
                    current-context: test
                    contexts: [{name: test, context: {cluster: test, namespace: sales}}]
                    clusters: [{name: test, cluster: {server: "http://127.0.0.1:%d"}}]
                    """.formatted(api.getAddress().getPort()));
            int exit = Plugin.run(
                    new PrintWriter(out), new PrintWriter(err), command, "shop", "--kubeconfig", config.toString());

            assertThat(exit).as("%s", err).isEqualTo(Exit.OK);
        } finally {
            api.stop(0);
            System.clearProperty(Config.KUBERNETES_KUBECONFIG_FILE);
        }
        assertThat(out.toString().lines()).containsExactly(outcome);
        assertThat(err.toString().lines()).containsExactly("Switching over.");
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body;
        if (path.endsWith("/events")) {
            body = "{\"items\": []}";
        } else if (path.endsWith("/pods")) {
            body = "{\"items\": [{\"metadata\": {\"uid\": \"%s\"}}]}".formatted(step.get() < 3 ? "old" : "new");
        } else {
            int now = exchange.getRequestMethod().equals("PATCH") || step.get() > 0 ? step.incrementAndGet() : 0;
            body = CLUSTER.formatted(now < 3 ? "shop-1" : "shop-2", now == 0 ? "All is well." : "Switching over.");
        }
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(200, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }
}
