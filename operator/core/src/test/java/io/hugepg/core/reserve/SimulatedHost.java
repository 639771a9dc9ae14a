package io.hugepg.core.reserve;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.PodView;
import io.hugepg.core.placement.Taint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** A node's kernel, its kubelet, and what {@code pool-agent.sh} keeps on it. All counts are of 2Mi pages. */
final class SimulatedHost {
    static final PageSize SIZE = PageSize.MI_2;
    static final long MEMORY = 4000;

    final String name;
    final List<PodView> pods = new ArrayList<>();
    Map<String, String> marks = Map.of();
    boolean tainted;

    /** What its administrator reserves at boot, and has reserved in all. */
    final long atBoot;

    long foreign;

    long pool;
    long advertised;
    long heldByHost;
    long obtainable = MEMORY;
    long base;
    long set;
    long persisted;
    int boots;
    int restarts;

    boolean down;

    /** A kubelet that starts only on this pool. */
    OptionalLong picky = OptionalLong.empty();

    SimulatedHost(String name, long atBoot) {
        this.name = name;
        this.atBoot = atBoot;
        boot();
    }

    void boot() {
        boots++;
        foreign = atBoot;
        pool = Math.max(atBoot, persisted);
        base = persisted > 0 ? atBoot : 0;
        set = persisted > 0 ? pool : 0;
        heldByHost = 0;
        obtainable = MEMORY;
        picky = OptionalLong.empty();
        startKubelet();
    }

    void startKubelet() {
        down = picky.orElse(pool) != pool;
        advertised = down ? advertised : pool;
    }

    long requested(String resource) {
        return pods.stream().mapToLong(pod -> pod.footprint().request(resource)).sum() / SIZE.bytes();
    }

    long inUse() {
        return requested(SIZE.resourceName()) + heldByHost;
    }

    String report(String result, long granted) {
        return "nr %d\nfree %d\nresv 0\nsurplus 0\nbase %d\nlow %d\nhigh %d\ngranted %d\nunit kubelet\nmemory-policy None\navailable %d\nresult %s\n"
                .formatted(pool, Math.max(0, pool - inUse()), base, set, set, granted, MEMORY * 2048, result);
    }

    PoolNode observed() {
        Map<String, String> labels = new HashMap<>(marks);
        labels.put("pool", name.substring(0, 1));
        labels.put(NodeLabels.pages(SIZE), pool < advertised ? NodeLabels.SHORT : NodeLabels.HEALTHY);
        Map<String, Long> allocatable = Map.of(
                "pods",
                110L,
                "memory",
                (MEMORY - advertised) * SIZE.bytes(),
                SIZE.resourceName(),
                advertised * SIZE.bytes());
        return new PoolNode(
                new NodeView(
                        name,
                        labels,
                        tainted ? List.of(new Taint(NodeLabels.RESIZING, "", "NoSchedule")) : List.of(),
                        false,
                        !down,
                        allocatable,
                        pods),
                "boot-" + boots,
                "Debian",
                Map.of("memory", MEMORY * SIZE.bytes(), SIZE.resourceName(), advertised * SIZE.bytes()));
    }
}
