package io.hugepg.core.simulation;

import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.util.HashMap;
import java.util.Map;

/** A node, with whatever other people's pods take of it. */
final class Node {
    static final String PAGES = PageSize.MI_2.resourceName();

    final String name;
    final Map<String, String> labels = new HashMap<>();
    final Map<String, Long> allocatable = new HashMap<>();
    final Map<String, Long> rivals = new HashMap<>();
    boolean cordoned;

    Node(String name) {
        this.name = name;
        labels.put(NodeLabels.KERNEL_CODE, Integer.toString(new KernelVersion(6, 12).code()));
        makeRoom();
    }

    /** Enough for every instance of any spec that a history writes. */
    void makeRoom() {
        allocatable.put(PAGES, Bytes.gibi(8).value());
        allocatable.put(PageSize.GI_1.resourceName(), Bytes.gibi(8).value());
        allocatable.put("cpu", 16_000L);
        allocatable.put("memory", Bytes.gibi(64).value());
        allocatable.put("pods", 110L);
        rivals.clear();
        cordoned = false;
    }
}
