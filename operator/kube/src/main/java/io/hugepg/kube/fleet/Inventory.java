package io.hugepg.kube.fleet;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.PodView;
import io.hugepg.core.placement.Quota;
import io.hugepg.core.placement.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The compact state behind {@link Fleet}. An update costs as much as one node's pods, whatever the fleet's size. */
final class Inventory {
    private final Interner interner = new Interner();
    private final Consumer<String> nodeChanged;
    private final Runnable roomChanged;

    private final Map<String, Slot> nodes = new TreeMap<>();
    private final Map<String, List<PodView>> podsOnNode = new HashMap<>();
    private final ByNamespace<PodView> pods = new ByNamespace<>();
    private final ByNamespace<Quota> quotas = new ByNamespace<>();
    private final ByNamespace<List<Limits>> limits = new ByNamespace<>();
    private final Set<PodView> repelling = new HashSet<>();
    private @Nullable List<NodeView> views;
    private @Nullable List<PodView> repellingList;

    /** The callbacks run under this object's lock, so they must only take note. */
    Inventory(Consumer<String> nodeChanged, Runnable roomChanged) {
        this.nodeChanged = nodeChanged;
        this.roomChanged = roomChanged;
    }

    synchronized void putNode(Node full) {
        Node node = PrunedNodes.prune(full, interner);
        String name = node.getMetadata().getName();
        Slot old = nodes.get(name);
        if (old != null && PrunedNodes.same(old.node, node)) {
            old.node = node;
            return;
        }
        nodes.put(name, new Slot(node, PrunedNodes.view(node, interner)));
        noteNode(name);
    }

    synchronized void removeNode(String name) {
        if (nodes.remove(name) != null) {
            noteNode(name);
        }
    }

    private void noteNode(String name) {
        views = null;
        nodeChanged.accept(name);
        roomChanged.run();
    }

    void putPod(Pod pod) {
        setPod(
                pod.getMetadata().getNamespace(),
                pod.getMetadata().getName(),
                PodViews.read(pod, interner).orElse(null));
    }

    void removePod(String namespace, String name) {
        setPod(namespace, name, null);
    }

    private synchronized void setPod(String namespace, String name, @Nullable PodView pod) {
        PodView old = pods.get(namespace, name);
        if (Objects.equals(old, pod)) {
            return;
        }
        pods.set(namespace, name, pod);
        boolean samePages = old != null
                && pod != null
                && old.node().equals(pod.node())
                && old.uid().equals(pod.uid())
                && old.footprint().pages().equals(pod.footprint().pages());
        if (old != null && !old.node().isEmpty()) {
            podsOnNode.computeIfPresent(old.node(), (node, list) -> list.remove(old) && list.isEmpty() ? null : list);
            repelling.remove(old);
            notePod(old, samePages);
            roomChanged.run();
        }
        if (pod != null && !pod.node().isEmpty()) {
            podsOnNode.computeIfAbsent(pod.node(), node -> new ArrayList<>()).add(pod);
            if (!pod.apart().isEmpty()) {
                repelling.add(pod);
            }
            notePod(pod, samePages);
        }
    }

    private void notePod(PodView pod, boolean samePages) {
        if (!pod.apart().isEmpty()) {
            repellingList = null;
        }
        Slot slot = nodes.get(pod.node());
        if (slot != null) {
            slot.stale = true;
            views = null;
            if (!samePages && !pod.footprint().pages().isEmpty()) {
                nodeChanged.accept(pod.node());
            }
        }
    }

    synchronized void setQuota(String namespace, String name, @Nullable Quota quota) {
        if (!Objects.equals(quotas.set(namespace, name, quota), quota)) {
            roomChanged.run();
        }
    }

    synchronized void setLimits(String namespace, String name, @Nullable List<Limits> items) {
        if (!Objects.equals(limits.set(namespace, name, items), items)) {
            roomChanged.run();
        }
    }

    synchronized Site site(String namespace) {
        if (views == null) {
            views = List.copyOf(nodes.values().stream().map(this::view).toList());
        }
        if (repellingList == null) {
            repellingList = List.copyOf(repelling);
        }
        List<Limits> ranges =
                limits.in(namespace).stream().flatMap(List::stream).toList();
        return new Site(namespace, views, pods.in(namespace), repellingList, quotas.in(namespace), ranges);
    }

    private NodeView view(Slot slot) {
        if (slot.stale) {
            NodeView old = slot.view;
            List<PodView> bound = podsOnNode.getOrDefault(old.name(), List.of());
            slot.view = new NodeView(
                    old.name(), old.labels(), old.taints(), old.cordoned(), old.ready(), old.allocatable(), bound);
            slot.stale = false;
        }
        return slot.view;
    }

    synchronized Optional<Node> node(String name) {
        return Optional.ofNullable(nodes.get(name)).map(slot -> slot.node);
    }

    synchronized List<Node> nodes() {
        return nodes.values().stream().map(slot -> slot.node).toList();
    }

    synchronized Map<PageSize, Long> requestedPages(String node) {
        Map<PageSize, Long> pages = new TreeMap<>();
        podsOnNode.getOrDefault(node, List.of()).stream()
                .flatMap(pod -> pod.footprint().pages().stream())
                .forEach(some -> pages.merge(some.size(), some.count(), Long::sum));
        return Collections.unmodifiableMap(pages);
    }

    /** A node, and its view; stale once its pods have changed. */
    private static final class Slot {
        Node node;
        NodeView view;
        boolean stale = true;

        Slot(Node node, NodeView view) {
            this.node = node;
            this.view = view;
        }
    }

    private static final class ByNamespace<T> {
        private final Map<String, Map<String, T>> values = new HashMap<>();

        @Nullable
        T get(String namespace, String name) {
            return values.getOrDefault(namespace, Map.of()).get(name);
        }

        /** Returns the value before. Null removes. */
        @Nullable
        T set(String namespace, String name, @Nullable T value) {
            Map<String, T> named = values.computeIfAbsent(namespace, any -> new HashMap<>());
            T old = value == null ? named.remove(name) : named.put(name, value);
            if (named.isEmpty()) {
                values.remove(namespace);
            }
            return old;
        }

        List<T> in(String namespace) {
            return List.copyOf(values.getOrDefault(namespace, Map.of()).values());
        }
    }
}
