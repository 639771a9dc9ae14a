package io.hugepg.core.kernel;

import java.util.Set;

/**
 * The selected THP settings. Postgres's buffers are shared memory, so {@code enabled} does not cover them.
 *
 * @param shmem what applies to shared memory at the usual huge page size
 */
public record TransparentHugePages(String enabled, String shmem) {
    private static final String UNSUPPORTED = "unsupported";

    /** Takes the contents of sysfs's files, each empty if missing. {@code shmemAtPmdSize} exists from Linux 6.11. */
    public static TransparentHugePages read(String enabled, String shmem, String shmemAtPmdSize) {
        String overall = selected(shmem);
        String specific = selected(shmemAtPmdSize);
        boolean inherits = overall.equals("deny") || specific.equals("inherit") || specific.equals(UNSUPPORTED);
        return new TransparentHugePages(selected(enabled), inherits ? overall : specific);
    }

    private static String selected(String choices) {
        int open = choices.indexOf('[');
        int close = choices.indexOf(']');
        return open >= 0 && close > open + 1 ? choices.substring(open + 1, close) : UNSUPPORTED;
    }

    public boolean appliesToSharedMemory() {
        return coversSharedMemory(shmem);
    }

    /** {@code advise} does not count: Postgres never calls madvise. */
    public static boolean coversSharedMemory(String shmem) {
        return Set.of("always", "within_size", "force").contains(shmem);
    }
}
