package io.hugepg.core.placement;

import io.hugepg.core.label.LabelRule;
import io.hugepg.core.label.NodePools;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.PageSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Builds a {@link Site} for a test. What follows {@link #node} applies to that node, which starts ready, with 64 cores,
 * 256Gi of memory and room for 110 pods.
 */
public final class SiteBuilder {
    public static final String HOSTNAME = "kubernetes.io/hostname";

    private final String namespace;
    private final List<Draft> nodes = new ArrayList<>();
    private final List<PodView> unbound = new ArrayList<>();
    private final List<Quota> quotas = new ArrayList<>();
    private final List<Limits> limits = new ArrayList<>();

    private SiteBuilder(String namespace) {
        this.namespace = namespace;
    }

    public static SiteBuilder site(String namespace) {
        return new SiteBuilder(namespace);
    }

    /** Requests and limits of that many pages, and nothing else. */
    public static Footprint footprint(PageSize size, long pages) {
        Map<String, Long> amounts =
                Map.of(size.resourceName(), size.times(pages).value());
        return new Footprint(amounts, amounts);
    }

    /** A demand with no labels, constraints or volume. */
    public static Demand demand(String pod, Footprint footprint) {
        return new Demand(pod, Map.of(), footprint, Constraints.NONE, NodeSelector.ANY, Optional.empty());
    }

    public SiteBuilder node(String name) {
        nodes.add(new Draft(name));
        return label(HOSTNAME, name).cpu(64_000).memory(Bytes.gibi(256)).offers("pods", 110);
    }

    public SiteBuilder label(String key, String value) {
        last().labels.put(key, value);
        return this;
    }

    public SiteBuilder pool(String name) {
        return label(NodePools.LABEL, name);
    }

    public SiteBuilder offers(String resource, long amount) {
        last().allocatable.put(resource, amount);
        return this;
    }

    public SiteBuilder pages(PageSize size, long count) {
        return offers(size.resourceName(), size.times(count).value());
    }

    public SiteBuilder cpu(long millicores) {
        return offers("cpu", millicores);
    }

    public SiteBuilder memory(Bytes amount) {
        return offers("memory", amount.value());
    }

    public SiteBuilder taint(String key, String value, String effect) {
        last().taints.add(new Taint(key, value, effect));
        return this;
    }

    public SiteBuilder cordoned(boolean cordoned) {
        last().cordoned = cordoned;
        return this;
    }

    public SiteBuilder ready(boolean ready) {
        last().ready = ready;
        return this;
    }

    /** A pod of the site's namespace, on the last node. */
    public SiteBuilder pod(String name, Map<String, String> labels, Footprint footprint) {
        return pod(namespace, name, labels, footprint);
    }

    public SiteBuilder pod(String in, String name, Map<String, String> labels, Footprint footprint, PodTerm... apart) {
        last().pods
                .add(new PodView(
                        in, name, name, last().name, labels, footprint, List.of(apart), Quota.Scope.PLAIN, false));
        return this;
    }

    /** A pod of the site's namespace that is not bound. */
    public SiteBuilder pending(String name, Map<String, String> labels, Footprint footprint) {
        unbound.add(new PodView(namespace, name, name, "", labels, footprint, List.of(), Quota.Scope.PLAIN, false));
        return this;
    }

    public SiteBuilder quota(Map<String, Long> hard, Map<String, Long> used, LabelRule... scopes) {
        quotas.add(new Quota("quota-" + (quotas.size() + 1), hard, used, List.of(scopes)));
        return this;
    }

    public SiteBuilder limits(Limits range) {
        limits.add(range);
        return this;
    }

    public Site build() {
        List<NodeView> views = nodes.stream()
                .map(n -> new NodeView(n.name, n.labels, n.taints, n.cordoned, n.ready, n.allocatable, n.pods))
                .toList();
        return Site.of(namespace, views, unbound, quotas, limits);
    }

    private Draft last() {
        return nodes.get(nodes.size() - 1);
    }

    private static final class Draft {
        final String name;
        final Map<String, String> labels = new HashMap<>();
        final Map<String, Long> allocatable = new HashMap<>();
        final List<Taint> taints = new ArrayList<>();
        final List<PodView> pods = new ArrayList<>();
        boolean cordoned;
        boolean ready = true;

        Draft(String name) {
            this.name = name;
        }
    }
}
