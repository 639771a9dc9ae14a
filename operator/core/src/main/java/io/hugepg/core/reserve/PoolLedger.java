package io.hugepg.core.reserve;

import io.hugepg.core.memory.PageSize;
import io.hugepg.core.status.Reason;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the operator remembers of all HugePagePools. Each node keeps its own record of the pages that were added to it, so
 * a ledger that is lost only costs another look at each. Times are in epoch seconds.
 *
 * @param entries by node and page size
 */
public record PoolLedger(
        Map<String, Entry> entries,
        @Nullable NodeChange change,
        @Nullable Halt halt) {
    public static final PoolLedger EMPTY = new PoolLedger(Map.of(), null, null);

    /**
     * One node's pages of one size.
     *
     * @param pool the HugePagePool that last had them
     * @param bootId the boot in which the agent last looked; empty if it has not
     */
    public record Entry(
            String node,
            PageSize size,
            String pool,
            String bootId,
            long added,
            @Nullable Idle idle,
            @Nullable Setback setback) {
        static String key(String node, PageSize size) {
            return node + "/" + size;
        }

        Entry withIdle(@Nullable Idle next) {
            return new Entry(node, size, pool, bootId, added, next, setback);
        }

        Entry withSetback(@Nullable Setback next) {
            return new Entry(node, size, pool, bootId, added, idle, next);
        }

        Entry after(AgentReport report, String boot) {
            return new Entry(node, size, pool, boot, report.pages() - report.base(), idle, setback);
        }
    }

    /** Since when no more than {@code peak} pages have been needed. */
    public record Idle(long since, long peak) {}

    /**
     * Why a node is left alone for a while.
     *
     * @param attempt it holds only for this {@link DeclaredPool#attempt()} and boot
     * @param count how many there were in a row
     */
    public record Setback(Reason reason, String message, String attempt, int count, long until) {}

    /**
     * No node is changed, as this one's kubelet did not come back.
     *
     * @param unsettled whether its pool may differ from what it advertises
     * @param tokens each pool's {@link DeclaredPool#token()} at the time
     */
    public record Halt(String node, PageSize size, String cause, boolean unsettled, Map<String, String> tokens) {}
}
