package io.hugepg.e2e.support;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;

/** The running lab: its commands, and a client that reaches nothing else. */
public final class Lab {
    /** The repository's root, where commands run. */
    public static final Path ROOT =
            Path.of(System.getProperty("hugepg.root", "..")).toAbsolutePath().normalize();

    public static final int POSTGRES_MAJOR =
            Integer.parseInt(System.getenv().getOrDefault("HUGEPG_LAB_POSTGRES", "17"));

    /** The Postgres image that every node holds. */
    public static final String POSTGRES_IMAGE = "localhost/hugepg/postgres:" + POSTGRES_MAJOR;

    private static @Nullable KubernetesClient client;

    private Lab() {}

    /** The administrator's client, made from the lab's kubeconfig alone, never from the user's own. */
    public static synchronized KubernetesClient client() {
        if (client == null) {
            Config config = Config.fromKubeconfig(read(run("kubeconfig").ok()));
            config.setHttpProxy(null);
            config.setHttpsProxy(null);
            client = new KubernetesClientBuilder().withConfig(config).build();
        }
        return client;
    }

    /** Runs {@code e2e/lab ARGUMENTS}, such as {@code run("cut", "node1")}. */
    public static Outcome run(String... arguments) {
        return feed("", List.of(), arguments);
    }

    /** Signals the first process of a pod's container from its node, as nothing inside it could. */
    public static Outcome signal(Pod pod, String signal) {
        String container =
                pod.getStatus().getContainerStatuses().get(0).getContainerID().replaceFirst(".*//", "");
        return run("ctr", pod.getSpec().getNodeName(), "tasks", "kill", "--signal", "SIG" + signal, container);
    }

    /** Starts what is stopped, and heals what is cut. */
    public static void heal() {
        run("up").ok();
    }

    /** Runs a program on the host, outside the lab. */
    public static Outcome host(String... command) {
        return Outcome.of(List.of(command), "");
    }

    /** As {@link #host(String...)}, for work that takes long. */
    public static Outcome host(Duration limit, String... command) {
        return Outcome.of(List.of(command), "", limit);
    }

    public static Outcome kubectl(String... arguments) {
        return feed("", List.of("kubectl"), arguments);
    }

    /** Applies YAML text that names its own namespace, or needs none. */
    public static Outcome apply(String yaml) {
        return feed(yaml, List.of("kubectl"), "apply", "-f", "-");
    }

    /** A file's text, by its path from the repository's root. */
    public static String read(String path) {
        try {
            return Files.readString(ROOT.resolve(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Polls for something. The limit only ends a hung test; it is no measure of speed. */
    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(400))
                .pollInSameThread();
    }

    /** Runs {@code e2e/lab PREFIX ARGUMENTS} with the given standard input. */
    public static Outcome feed(String input, List<String> prefix, String... arguments) {
        List<String> command = new ArrayList<>(List.of(ROOT.resolve("e2e/lab").toString()));
        command.addAll(prefix);
        command.addAll(List.of(arguments));
        return Outcome.of(command, input);
    }
}
