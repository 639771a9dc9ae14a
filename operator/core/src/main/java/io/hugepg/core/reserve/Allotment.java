package io.hugepg.core.reserve;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.placement.ResourceAmounts;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One node's pages of one size: how many it has, and how many it should have.
 *
 * @param pool empty if the pool is gone, or no longer selects the node
 * @param demand the pages that its pods request, and those that are wanted and can be had
 */
record Allotment(PoolNode node, Optional<DeclaredPool> pool, PoolLedger.Entry entry, long demand) {
    /** Wants are served in their order, each whole or not at all. */
    static Allotment of(PoolNode node, Optional<DeclaredPool> pool, PoolLedger.Entry entry, List<PageWant> wants) {
        PageSize size = entry.size();
        long has = node.pages(size);
        long most = Math.max(
                has,
                pool.flatMap(DeclaredPool::spec)
                        .map(spec -> spec.pages().orElse(node.ceiling(size, spec.percent())))
                        .orElse(0L));
        long demand = node.withheld(size) + node.requested(size);
        long memory = 0;
        Map<String, Footprint> counted = new HashMap<>();
        node.view().pods().forEach(pod -> counted.put(pod.namespace() + "/" + pod.name(), pod.footprint()));
        for (PageWant want : wants) {
            String pod = want.namespace() + "/" + want.pod();
            Footprint old = counted.getOrDefault(pod, Footprint.NONE);
            long pages = demand + want.pages().count() - old.request(size.resourceName()) / size.bytes();
            long beside = memory + Math.max(0, want.memory() - old.request(ResourceAmounts.MEMORY));
            if (want.pages().size().equals(size)
                    && pages > demand
                    && pages <= most
                    && (pages <= has || (pages - has) * size.bytes() + beside <= node.spare())) {
                demand = pages;
                memory = beside;
                counted.put(
                        pod,
                        new Footprint(
                                Map.of(
                                        size.resourceName(),
                                        want.pages().total().value(),
                                        ResourceAmounts.MEMORY,
                                        want.memory()),
                                Map.of()));
            }
        }
        return new Allotment(node, pool, entry, demand);
    }

    Allotment with(PoolLedger.Entry next) {
        return new Allotment(node, pool, next, demand);
    }

    PageSize size() {
        return entry.size();
    }

    long has() {
        return node.pages(size());
    }

    OptionalLong fixed() {
        return pool.flatMap(DeclaredPool::spec).map(PoolSpec::pages).orElse(OptionalLong.empty());
    }

    /** What it is to grow to, if it has fewer. */
    long wanted() {
        return pool.flatMap(DeclaredPool::spec)
                .map(spec ->
                        spec.pages().orElse(Math.min(demand, Math.max(has(), node.ceiling(size(), spec.percent())))))
                .orElse(0L);
    }

    long ceiling() {
        return pool.flatMap(DeclaredPool::spec)
                .map(spec -> node.ceiling(size(), spec.percent()))
                .orElse(0L);
    }

    /** Whether a probe has found its advertised pages gone or held. */
    boolean markedShort() {
        return NodeLabels.SHORT.equals(node.view().labels().get(NodeLabels.pages(size())));
    }

    /** What it must not shrink below. */
    long needed() {
        return Math.max(demand, fixed().orElse(0));
    }

    /** A kubelet that restarts ends the pods that no longer fit. */
    boolean memoryAllows(long pages) {
        return (pages - has()) * size().bytes() <= node.spare();
    }

    /** Only pages that were idle for the whole time go back. */
    PoolLedger.@Nullable Idle idle(long now) {
        PoolLedger.Idle known = Objects.requireNonNullElse(entry.idle(), new PoolLedger.Idle(now, 0));
        long peak = Math.max(known.peak(), needed());
        return entry.added() > 0 && peak < has() ? new PoolLedger.Idle(known.since(), peak) : null;
    }

    boolean releaseDue(long now) {
        Duration patience = pool.flatMap(DeclaredPool::spec)
                .filter(spec -> spec.pages().isEmpty())
                .map(PoolSpec::releaseAfter)
                .orElse(PoolSpec.LEAST_IDLE);
        return entry.idle() != null && now - entry.idle().since() >= patience.toSeconds();
    }

    String attempt() {
        return pool.map(DeclaredPool::attempt).orElse("") + node.bootId();
    }

    Optional<PoolLedger.Setback> setback(long now) {
        return Optional.ofNullable(entry.setback())
                .filter(last -> last.attempt().equals(attempt())
                        && now < last.until()
                        && (last.reason() != Reason.PagesHeld || markedShort()));
    }

    /** A node stays unsupported until an inspection finds otherwise. */
    Optional<PoolLedger.Setback> obstacle(long now) {
        return setback(now)
                .or(() -> Optional.ofNullable(entry.setback()).filter(last -> last.reason() == Reason.NodeUnsupported));
    }

    /** The most pages that it would offer to pods, for {@link NodeLabels#mostPages}. */
    long limit(long now, boolean halted) {
        long most = pool.flatMap(DeclaredPool::spec)
                .filter(any -> !halted && obstacle(now).isEmpty())
                .map(spec -> spec.pages().isEmpty()
                        ? node.ceiling(size(), spec.percent())
                        : memoryAllows(wanted()) ? wanted() : 0)
                .orElse(0L);
        return Math.max(has(), most) - node.withheld(size());
    }
}
