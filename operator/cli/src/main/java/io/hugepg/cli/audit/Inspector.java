package io.hugepg.cli.audit;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import io.hugepg.core.audit.Inspection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Runs {@code audit.sh} in containers. */
final class Inspector {
    private static final int PARALLELISM = 8;
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int OUTPUT_LIMIT = 1 << 18;
    private static final int FORBIDDEN = 403;

    /** How a look into a container ended. */
    sealed interface Look {
        record Seen(Inspection inspection) implements Look {}

        record Missed(String why) implements Look {}
    }

    private static final Look DENIED = new Look.Missed("no right to exec");
    private static final Look LATE = new Look.Missed("out of time; raise --timeout or narrow the search");

    private final KubernetesClient client;
    private final String script = script();
    private final Set<String> deniedNamespaces = ConcurrentHashMap.newKeySet();

    Inspector(KubernetesClient client) {
        this.client = client;
    }

    /** One look for each candidate, in their order. */
    List<Look> inspect(List<Candidate> candidates, Duration limit) throws InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(PARALLELISM);
        try {
            List<Callable<Look>> tasks = candidates.stream()
                    .<Callable<Look>>map(candidate -> () -> look(candidate))
                    .toList();
            List<Look> looks = new ArrayList<>();
            for (Future<Look> task : threads.invokeAll(tasks, limit.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    looks.add(task.isCancelled() ? LATE : task.get());
                } catch (ExecutionException failure) {
                    looks.add(new Look.Missed("exec failed: " + failure.getCause()));
                }
            }
            return looks;
        } finally {
            threads.shutdownNow();
        }
    }

    private Look look(Candidate candidate) throws InterruptedException {
        if (!candidate.running()) {
            return new Look.Missed("the container is not running");
        }
        if (deniedNamespaces.contains(candidate.namespace())) {
            return DENIED;
        }
        Capped out = new Capped();
        try (ExecWatch watch = client.pods()
                .inNamespace(candidate.namespace())
                .withName(candidate.pod())
                .inContainer(candidate.workload().container())
                .writingOutput(out)
                .withReadyWaitTimeout(0)
                .exec("sh", "-c", script)) {
            watch.exitCode().get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            return Inspection.parse(out.toString(StandardCharsets.UTF_8))
                    .<Look>map(Look.Seen::new)
                    .orElse(new Look.Missed("no working sh"));
        } catch (TimeoutException slow) {
            return new Look.Missed("no answer in " + PATIENCE.toSeconds() + " s");
        } catch (KubernetesClientException | ExecutionException failure) {
            return explain(candidate, failure);
        }
    }

    private Look explain(Candidate candidate, Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if ((cause instanceof KubernetesClientException refusal && refusal.getCode() == FORBIDDEN)
                    || (cause instanceof WebSocketHandshakeException handshake
                            && handshake.getResponse().code() == FORBIDDEN)) {
                deniedNamespaces.add(candidate.namespace());
                return DENIED;
            }
        }
        return new Look.Missed(
                String.valueOf(failure.getMessage()).contains("executable file not found")
                        ? "no working sh"
                        : "exec failed");
    }

    /** Without comments and indentation, as it travels in a URL. */
    private static String script() {
        try (InputStream in = Objects.requireNonNull(Inspector.class.getResourceAsStream("audit.sh"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Any image can call anything {@code sh}. */
    private static final class Capped extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, Math.max(0, Math.min(length, OUTPUT_LIMIT - count)));
        }
    }
}
