package io.hugepg.controller.node;

import io.hugepg.core.node.PoolNorm;
import io.hugepg.core.node.PoolNorm.Shape;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Each pool's norm, kept up to date node by node, so that a pass never walks the fleet. */
@Singleton
class Census {
    private final Map<String, Member> members = new HashMap<>();
    private final Map<String, Pool> pools = new HashMap<>();
    private final Wakeups wakeups;

    /** A node's place in the census. */
    record Member(String pool, Shape shape) {}

    private static final class Pool {
        final Set<String> nodes = new HashSet<>();
        final Map<Shape, Integer> shapes = new HashMap<>();
        PoolNorm norm = PoolNorm.NONE;
    }

    Census(Wakeups wakeups) {
        this.wakeups = wakeups;
    }

    /** Records a node, or with null removes it, and returns its pool's norm. A changed norm wakes the whole pool. */
    synchronized PoolNorm record(String node, @Nullable Member member) {
        Member old = member == null ? members.remove(node) : members.put(node, member);
        if (old != null && !old.equals(member)) {
            Pool left = pool(old);
            left.nodes.remove(node);
            left.shapes.computeIfPresent(old.shape(), (shape, count) -> count == 1 ? null : count - 1);
        }
        if (member != null && !member.equals(old)) {
            pool(member).nodes.add(node);
            pool(member).shapes.merge(member.shape(), 1, Integer::sum);
            recount(member);
        }
        if (old != null && !old.equals(member)) {
            recount(old);
        }
        return member == null ? PoolNorm.NONE : pool(member).norm;
    }

    private void recount(Member member) {
        Pool pool = pool(member);
        PoolNorm norm = PoolNorm.of(pool.shapes);
        if (!norm.equals(pool.norm)) {
            pool.norm = norm;
            pool.nodes.forEach(wakeups::add);
        }
        if (pool.nodes.isEmpty()) {
            pools.remove(member.pool());
        }
    }

    private Pool pool(Member member) {
        return pools.computeIfAbsent(member.pool(), name -> new Pool());
    }
}
