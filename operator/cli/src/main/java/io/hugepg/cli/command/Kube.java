package io.hugepg.cli.command;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** kubectl's connection flags, and the client that they give. */
public final class Kube implements AutoCloseable {
    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The namespace. The default is the context's.")
    private @Nullable String namespace;

    @Option(
            names = "--context",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The kubeconfig context.")
    private @Nullable String context;

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The kubeconfig file.")
    private @Nullable String kubeconfig;

    private @Nullable KubernetesClient client;

    public synchronized KubernetesClient client() {
        if (client == null) {
            client = new KubernetesClientBuilder().withConfig(config()).build();
        }
        return client;
    }

    public String namespace() {
        return givenNamespace()
                .or(() -> Optional.ofNullable(client().getNamespace()))
                .orElse("default");
    }

    public Optional<String> givenNamespace() {
        return Optional.ofNullable(namespace);
    }

    /** The same connection, for a call of kubectl itself. */
    public List<String> flags() {
        return Stream.of(
                        Stream.of("--namespace=" + namespace()),
                        Stream.ofNullable(context).map("--context="::concat),
                        Stream.ofNullable(kubeconfig).map("--kubeconfig="::concat))
                .flatMap(flags -> flags)
                .toList();
    }

    private Config config() {
        if (kubeconfig != null) {
            if (!Files.isReadable(Path.of(kubeconfig))) {
                throw new Refusal("Cannot read " + kubeconfig + ". Correct --kubeconfig.");
            }
            System.setProperty(Config.KUBERNETES_KUBECONFIG_FILE, kubeconfig);
        }
        Config config = Config.autoConfigure(context);
        // The client would fall back in silence: to the current context, or to an address that only pods know.
        if (context != null
                && (config.getCurrentContext() == null
                        || !context.equals(config.getCurrentContext().getName()))) {
            throw new Refusal("The kubeconfig has no context " + context + ". kubectl config get-contexts lists them.");
        }
        if (config.getCurrentContext() == null && System.getenv("KUBERNETES_SERVICE_HOST") == null) {
            throw new Refusal(
                    "There is no kubeconfig with a current context. Set KUBECONFIG, or give --kubeconfig or --context.");
        }
        if (config.getMasterUrl().matches("https?://(localhost|127\\.[\\d.]+|\\[::1])[:/].*")) {
            // As kubectl does.
            config.setHttpProxy(null);
            config.setHttpsProxy(null);
        }
        config.setRequestRetryBackoffLimit(2);
        return config;
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
    }
}
