package io.hugepg.core.placement;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;

/** Arithmetic and wording for amounts in {@link Footprint}'s units. */
public final class ResourceAmounts {
    static final String CPU = "cpu";
    public static final String MEMORY = "memory";
    static final String PODS = "pods";
    static final String STORAGE = "storage";
    static final String EPHEMERAL_STORAGE = "ephemeral-storage";

    private ResourceAmounts() {}

    /** Stops at the largest long, so that an absurd request never wraps around into one that fits. */
    public static long plus(long a, long b) {
        return a > 0 && b > Long.MAX_VALUE - a ? Long.MAX_VALUE : a + b;
    }

    /** Whether the resource, or the quota on it, is counted in millicores. */
    public static boolean inMillis(String resource) {
        return resource.equals(CPU) || resource.equals("requests.cpu") || resource.equals("limits.cpu");
    }

    public static boolean isPages(String resource) {
        return resource.startsWith("hugepages-");
    }

    static String show(String resource, long amount) {
        if (inMillis(resource)) {
            return amount % 1000 == 0 ? Long.toString(amount / 1000) : amount + "m";
        }
        boolean bytes = resource.endsWith(MEMORY) || resource.endsWith(STORAGE) || resource.contains("hugepages-");
        if (!bytes) {
            return Long.toString(amount);
        }
        long mebi = 1L << 20;
        return amount > mebi && amount % mebi != 0
                ? Math.round((double) amount / mebi) + "Mi"
                : new Bytes(amount).toString();
    }
}
