package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The image's entry point, in the image's files, with the environment and the account that the chart gives it. */
final class OperatorProcess {
    private static final String ACCOUNT = "run/secrets/kubernetes.io/serviceaccount";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process process;

    private OperatorProcess(Process process) {
        this.process = process;
    }

    /** Mounts what a container has. The mounts are those of the trial's own namespace. */
    static void prepare(Image image, Api api, Path authority) throws IOException {
        Lab.host("mount", "-t", "proc", "proc", image.root().resolve("proc").toString())
                .ok();
        for (String scratch : List.of("dev", "tmp", "run")) {
            Lab.host(
                            "mount",
                            "-t",
                            "tmpfs",
                            "tmpfs",
                            image.root().resolve(scratch).toString())
                    .ok();
        }
        Lab.host(
                        "cp",
                        "-a",
                        "/dev/null",
                        "/dev/random",
                        "/dev/urandom",
                        image.root().resolve("dev").toString())
                .ok();
        Files.writeString(
                image.root().resolve("etc/hosts"),
                "127.0.0.1 localhost " + Lab.host("uname", "-n").ok() + "\n");
        Path account = Files.createDirectories(image.root().resolve(ACCOUNT));
        Files.copy(authority, account.resolve("ca.crt"));
        Files.writeString(account.resolve("namespace"), Operator.NAMESPACE);
        Files.writeString(
                account.resolve("token"),
                api.client()
                        .serviceAccounts()
                        .inNamespace(Operator.NAMESPACE)
                        .withName(Operator.RELEASE)
                        .tokenRequest()
                        .getStatus()
                        .getToken());
    }

    static OperatorProcess start(Image image, Api api, Path log) throws IOException {
        Container container = api.client()
                .apps()
                .deployments()
                .inNamespace(Operator.NAMESPACE)
                .withName(Operator.RELEASE)
                .require()
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0);
        List<String> command = new ArrayList<>(
                List.of("chroot", "--userspec=" + image.user(), image.root().toString(), "env", "-i"));
        command.addAll(image.environment());
        container.getEnv().forEach(variable -> command.add(variable.getName() + "=" + variable.getValue()));
        command.add("KUBERNETES_SERVICE_HOST=" + ControlPlane.HOST);
        command.add("KUBERNETES_SERVICE_PORT=" + ControlPlane.PORT);
        // No cgroup holds it, so it is told the limit that it would have read there.
        command.add("JAVA_TOOL_OPTIONS=-XX:MaxRAM="
                + Quantity.getAmountInBytes(container.getResources().getLimits().get("memory")));
        command.addAll(image.entryPoint());
        return new OperatorProcess(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start());
    }

    void check() {
        if (!process.isAlive()) {
            throw new IllegalStateException("The operator exited with " + process.exitValue());
        }
    }

    boolean ready() {
        return get("/q/health/ready").isPresent();
    }

    /** How many passes each reconciler has finished. */
    Map<String, Long> passes() {
        return Pattern.compile("reconciliations_(?:success|failure)_total\\{.*controller_name=\"(\\w+)\".*} (\\S+)")
                .matcher(get("/metrics").orElseThrow())
                .results()
                .collect(Collectors.toMap(
                        line -> line.group(1), line -> (long) Double.parseDouble(line.group(2)), Long::sum));
    }

    double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
    }

    Memory memory() throws IOException {
        return Memory.of(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
    }

    void stop() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }

    private Optional<String> get(String path) {
        return http.sendAsync(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:8080" + path))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .handle((response, failure) -> Optional.ofNullable(response)
                        .filter(it -> it.statusCode() == 200)
                        .map(HttpResponse::body))
                .join();
    }
}
