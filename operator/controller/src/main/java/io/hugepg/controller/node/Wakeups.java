package io.hugepg.controller.node;

import jakarta.inject.Singleton;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The nodes that need a pass. A burst of changes to one node makes one entry. */
@Singleton
class Wakeups {
    private final Set<String> nodes = new LinkedHashSet<>();

    synchronized void add(String node) {
        nodes.add(node);
    }

    synchronized List<String> drain() {
        List<String> drained = List.copyOf(nodes);
        nodes.clear();
        return drained;
    }
}
