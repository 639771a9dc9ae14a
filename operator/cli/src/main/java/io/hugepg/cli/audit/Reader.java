package io.hugepg.cli.audit;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.core.audit.AuditedNode;
import io.hugepg.core.audit.Document;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.kube.Json;
import io.hugepg.kube.Paged;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what an audit needs from the API, each object once. Only the pods are a must. */
final class Reader {

    private final KubernetesClient client;
    private final Map<String, AuditedNode> hosts = new HashMap<>();
    private final Map<List<String>, Document> documents = new HashMap<>();
    private final Set<String> unreadable = new LinkedHashSet<>();

    Reader(KubernetesClient client) {
        this.client = client;
    }

    /** In one namespace or in all, with those first whose spec shows Postgres, in case time runs out. */
    List<Candidate> candidates(Optional<String> namespace, @Nullable String selector) {
        List<Candidate> candidates = new ArrayList<>();
        Paged.<Pod>each(
                page -> {
                    page.setLabelSelector(selector);
                    return namespace.isPresent()
                            ? client.pods().inNamespace(namespace.get()).list(page)
                            : client.pods().inAnyNamespace().list(page);
                },
                pod -> Candidate.in(pod).forEach(candidates::add));
        candidates.sort(Comparator.comparing(candidate -> !candidate.workload().declaresPostgres()));
        return candidates;
    }

    AuditedNode host(String node) {
        return node.isEmpty()
                ? AuditedNode.UNKNOWN
                : hosts.computeIfAbsent(
                        node,
                        name -> attempt(
                                        "nodes",
                                        () -> client.nodes().withName(name).get())
                                .map(Reader::describe)
                                .orElse(AuditedNode.UNKNOWN));
    }

    Document.Source source(String namespace) {
        return (apiVersion, plural, name) -> documents.computeIfAbsent(
                List.of(namespace, apiVersion, plural, name), key -> document(namespace, apiVersion, plural, name));
    }

    /** The kinds that the API server would not give. */
    Set<String> unreadable() {
        return unreadable;
    }

    private Document document(String namespace, String apiVersion, String plural, String name) {
        int slash = apiVersion.indexOf('/');
        String group = apiVersion.substring(0, Math.max(0, slash));
        String path = (group.isEmpty() ? "/api/" : "/apis/") + apiVersion + "/namespaces/" + namespace + "/" + plural
                + "/" + name;
        return attempt(group.isEmpty() ? plural : plural + "." + group, () -> name.isEmpty() ? null : client.raw(path))
                .flatMap(text -> Json.read(text, Object.class))
                .map(Document::new)
                .orElse(Document.ABSENT);
    }

    private <T> Optional<T> attempt(String kind, Supplier<@Nullable T> read) {
        try {
            return Optional.ofNullable(read.get());
        } catch (KubernetesClientException refused) {
            unreadable.add(kind);
            return Optional.empty();
        }
    }

    private static AuditedNode describe(Node node) {
        Map<String, String> marks = new HashMap<>(node.getMetadata().getLabels());
        marks.putAll(node.getMetadata().getAnnotations());
        Map<PageSize, Long> pools = new HashMap<>();
        Candidate.amounts(node.getStatus().getAllocatable())
                .forEach((name, amount) ->
                        PageSize.ofResource(name).ifPresent(size -> pools.put(size, size.pagesIn(new Bytes(amount)))));
        return new AuditedNode(
                Objects.toString(node.getStatus().getNodeInfo().getKernelVersion(), ""),
                Objects.toString(node.getStatus().getNodeInfo().getArchitecture(), ""),
                marks,
                Optional.of(pools),
                (int) (Candidate.amounts(node.getStatus().getCapacity()).getOrDefault("cpu", 0L) / 1000),
                Optional.empty());
    }
}
