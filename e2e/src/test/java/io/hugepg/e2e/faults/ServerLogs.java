package io.hugepg.e2e.faults;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Copies the instances' logs from the nodes' disks while they are written, as a kubelet deletes them with the pod. */
final class ServerLogs implements AutoCloseable {
    static final Path COPIES = Lab.ROOT.resolve("e2e/target/faults");

    private final Path state = Path.of(Lab.run("kubeconfig").ok()).getParent();
    private final String namespace;
    private final Map<Path, InputStream> open = new HashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored")
    ServerLogs(Sandbox sandbox) {
        namespace = sandbox.namespace();
        timer.scheduleWithFixedDelay(this::copy, 0, 1, TimeUnit.SECONDS);
    }

    /** The lines so far that match an extended regular expression. */
    List<String> matching(String pattern) {
        copy();
        return Lab.host("grep", "-rE", "--", pattern, COPIES.resolve(namespace).toString())
                .out()
                .lines()
                .toList();
    }

    private synchronized void copy() {
        try {
            Path folder = Files.createDirectories(COPIES.resolve(namespace));
            for (Path log : logs()) {
                try {
                    if (!open.containsKey(log)) {
                        open.put(log, Files.newInputStream(log));
                    }
                } catch (NoSuchFileException e) {
                    // Its pod went in the meantime.
                }
            }
            for (Map.Entry<Path, InputStream> log : open.entrySet()) {
                String pod = log.getKey()
                        .getParent()
                        .getParent()
                        .getFileName()
                        .toString()
                        .substring(namespace.length() + 1);
                Files.write(
                        folder.resolve(pod + "_" + log.getKey().getFileName()),
                        log.getValue().readAllBytes(),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Path> logs() {
        return children(state)
                .flatMap(node -> children(node.resolve("log/pods")))
                .filter(pod -> pod.getFileName().toString().startsWith(namespace + "_"))
                .flatMap(pod -> children(pod.resolve("postgres")))
                .toList();
    }

    /** None if the folder is not there. */
    private static Stream<Path> children(Path folder) {
        return Stream.ofNullable(folder.toFile().list()).flatMap(Stream::of).map(folder::resolve);
    }

    @Override
    public synchronized void close() throws IOException {
        timer.shutdownNow();
        for (InputStream log : open.values()) {
            log.close();
        }
        open.clear();
    }
}
