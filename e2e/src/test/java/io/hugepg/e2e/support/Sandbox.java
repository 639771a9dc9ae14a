package io.hugepg.e2e.support;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A fresh namespace that enforces the {@code restricted} Pod Security level. In a static field it lasts for the class;
 * in an instance field, for one test. A failure prints what it holds, and its pages are free again when it ends.
 *
 * <pre>{@code
 * @RegisterExtension static final Sandbox sandbox = new Sandbox();
 *
 * Cluster shop = sandbox.cluster("shop", "storage: {size: 1Gi}").awaitReady();
 * assertThat(shop.sql("select 1")).isEqualTo("1");
 * }</pre>
 */
public final class Sandbox implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private String namespace = "";
    private boolean shared;
    private Instant since = Instant.now();

    public String namespace() {
        if (namespace.isEmpty()) {
            throw new IllegalStateException("The sandbox is not open: put @RegisterExtension on its field");
        }
        return namespace;
    }

    /** Runs kubectl in this namespace. */
    public Outcome kubectl(String... arguments) {
        return feed("", arguments);
    }

    /** Runs kubectl in this namespace, with the given standard input. */
    public Outcome feed(String input, String... arguments) {
        return Lab.feed(input, List.of("kubectl", "--namespace", namespace()), arguments);
    }

    /** Applies YAML text, and fails the test if it is refused. */
    public void apply(String yaml) {
        feed(yaml, "apply", "-f", "-").ok();
    }

    /** Applies a PostgresCluster with this YAML as its spec. */
    public Cluster cluster(String name, String spec) {
        apply(Cluster.manifest(name, spec));
        return new Cluster(this, name);
    }

    /** Applies {@code docs/examples/FILE}, and returns the cluster of that name in it. */
    public Cluster example(String file, String name) {
        kubectl("apply", "-f", "docs/examples/" + file).ok();
        return new Cluster(this, name);
    }

    /** As {@link #example(String, String)}, with this YAML merged into the spec first. */
    public Cluster example(String file, String name, String changes) {
        String patch = "--patch=spec:\n" + changes.indent(2);
        apply(kubectl("patch", "--local", "-f", "docs/examples/" + file, "--type=merge", patch, "-o", "yaml")
                .ok());
        return new Cluster(this, name);
    }

    /** Creates a Secret, or changes these keys in it. */
    public void secret(String name, Map<String, String> values) {
        apply(Lab.client()
                .getKubernetesSerialization()
                .asJson(Map.of(
                        "apiVersion", "v1", "kind", "Secret", "metadata", Map.of("name", name), "stringData", values)));
    }

    /** The keys and values of a Secret. */
    public Map<String, String> secret(String name) {
        Map<String, String> values = new HashMap<>(Lab.client()
                .secrets()
                .inNamespace(namespace())
                .withName(name)
                .require()
                .getData());
        values.replaceAll((key, value) -> new String(Base64.getDecoder().decode(value), StandardCharsets.UTF_8));
        return values;
    }

    /** Starts a pod that holds only the named Secret, as an application would. */
    public ClientPod client(String secret) {
        return ClientPod.start(this, secret);
    }

    public List<Pod> pods() {
        return Lab.client().pods().inNamespace(namespace()).list().getItems();
    }

    public List<Event> events() {
        return Lab.client().v1().events().inNamespace(namespace()).list().getItems();
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        shared = true;
        open(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        since = Instant.now();
        if (!shared) {
            open(context);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        finish(context, !shared);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        finish(context, true);
    }

    private void open(ExtensionContext context) {
        String suite = context.getRequiredTestClass().getSimpleName().replaceFirst("IT$", "");
        var wanted = new NamespaceBuilder()
                .withNewMetadata()
                .withGenerateName("e2e-" + suite.toLowerCase(Locale.ROOT) + "-")
                .addToLabels("pod-security.kubernetes.io/enforce", "restricted")
                .endMetadata()
                .build();
        namespace = Lab.client().resource(wanted).create().getMetadata().getName();
        var account = Lab.client().serviceAccounts().inNamespace(namespace).withName("default");
        Lab.await("the default ServiceAccount, without which no pod is admitted")
                .until(() -> account.get() != null);
    }

    private void finish(ExtensionContext context, boolean close) {
        if (namespace.isEmpty()) {
            return;
        }
        try {
            if (context.getExecutionException().isPresent()) {
                System.out.print(Diagnosis.of(this, context.getDisplayName(), since));
            }
        } finally {
            if (close) {
                close();
            }
        }
    }

    /** Deletes the namespace before its time. */
    public void close() {
        var client = Lab.client();
        kubectl("delete", "hpg", "--all", "--wait=false");
        // A terminating namespace admits no new pod, so the ones deleted below stay gone.
        client.namespaces().withName(namespace).delete();
        // A grace period of 0 would remove the pod object while its processes still held their pages.
        client.pods().inNamespace(namespace).withGracePeriod(1).delete();
        Lab.await("the pods of " + namespace + " to give back their pages").until(() -> pods().isEmpty());
        namespace = "";
    }
}
