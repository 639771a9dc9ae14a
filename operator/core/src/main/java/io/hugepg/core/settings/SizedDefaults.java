package io.hugepg.core.settings;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The defaults that follow from the buffers, memory, CPUs and volumes. {@code work_mem} is not among them: what it
 * costs depends on the queries, so any rise would risk the memory limit.
 */
public final class SizedDefaults {
    public static final String MAINTENANCE_MEMORY = "maintenance_work_mem";

    private static final Bytes POSTGRES_CACHE = Bytes.gibi(4);
    private static final Bytes POSTGRES_MAINTENANCE = Bytes.mebi(64);
    private static final Bytes LARGEST_MAINTENANCE = Bytes.gibi(2);
    private static final long LARGEST_MAX_WAL_GIBIBYTES = 64;
    private static final int POSTGRES_PER_GATHER = 2;
    private static final int MOST_PER_GATHER = 4;

    private final Settings settings;
    private final Resources resources;
    private final List<Derived> found = new ArrayList<>();

    private SizedDefaults(Settings settings, Resources resources) {
        this.settings = settings;
        this.resources = resources;
    }

    /** Those that the settings leave open. {@code wal} is the size of the WAL's own volume, if it has one. */
    public static List<Derived> of(Settings settings, Resources resources, Bytes data, Optional<Bytes> wal) {
        SizedDefaults defaults = new SizedDefaults(settings, resources);
        defaults.cache();
        defaults.maintenance();
        defaults.wal(data, wal);
        defaults.parallelism();
        defaults.reads(data);
        return List.copyOf(defaults.found);
    }

    private void cache() {
        Bytes buffers = settings.sharedBuffers();
        Optional<Bytes> limit = resources.memoryLimit();
        if (limit.isPresent()) {
            add(
                    "effective_cache_size",
                    buffers.plus(part(limit.get(), 2)),
                    "The buffers, and half of the memory limit, which the page cache counts toward.");
        } else if (buffers.times(3).exceeds(POSTGRES_CACHE)) {
            add(
                    "effective_cache_size",
                    buffers.times(3),
                    "Three times the buffers, as no memory limit bounds the page cache.");
        }
    }

    private void maintenance() {
        long workers = Long.parseLong(settings.parameters().getOrDefault("autovacuum_max_workers", "3"));
        long parts = Math.max(16, 4 * workers);
        resources
                .given(Resources.MEMORY)
                .map(memory -> part(new Bytes(memory), parts))
                .filter(share -> share.exceeds(POSTGRES_MAINTENANCE))
                .ifPresent(share -> add(
                        MAINTENANCE_MEMORY,
                        Collections.min(List.of(share, LARGEST_MAINTENANCE)),
                        "1/" + parts + " of the memory, up to 2GB, so that autovacuum takes a quarter at most."));
    }

    private void wal(Bytes data, Optional<Bytes> own) {
        long gibibytes = Math.min(
                LARGEST_MAX_WAL_GIBIBYTES, own.map(size -> size.value() / 4).orElse(data.value() / 16) >> 30);
        if (gibibytes > 1) {
            add(
                    "max_wal_size",
                    Bytes.gibi(gibibytes),
                    (own.isPresent() ? "A quarter of the WAL's volume" : "A sixteenth of the volume")
                            + ", up to 64GB, so that heavy writes force few checkpoints.");
        }
        Bytes most = settings.maxWal().orElse(Bytes.gibi(gibibytes));
        if (gibibytes > 1 && most.exceeds(Bytes.gibi(1))) {
            // The user's max_wal_size may be more than the volume can spare for good.
            Bytes kept = part(Collections.min(List.of(most, Bytes.gibi(gibibytes))), 4);
            add("min_wal_size", kept, "A quarter of the WAL's room, so that a burst of writes finds files to reuse.");
        }
        add("wal_compression", "lz4", "Full-page images take less of the volume, the network and the archive.");
    }

    /** Only a limit lowers these: a pod with a small request may still use every idle core. */
    private void parallelism() {
        long cpus = Math.max(1, resources.given(Resources.CPU).orElse(0L) / 1000);
        boolean limited = resources.limits().containsKey(Resources.CPU);
        long perGather = Math.min(MOST_PER_GATHER, cpus / 2);
        if (limited || perGather > POSTGRES_PER_GATHER) {
            String reason = "Half of the " + cpus + (cpus == 1 ? " CPU" : " CPUs") + ", up to " + MOST_PER_GATHER + ".";
            add("max_parallel_workers_per_gather", Long.toString(perGather), reason);
            add("max_parallel_maintenance_workers", Long.toString(perGather), reason);
        }
        long workers = Math.min(cpus, settings.clusterWide().capacity().workerProcesses());
        if (limited || workers > 8) {
            add("max_parallel_workers", Long.toString(workers), "One for each CPU, up to max_worker_processes.");
        }
    }

    private void reads(Bytes data) {
        int depth = Bytes.gibi(100).exceeds(data) ? 16 : Bytes.gibi(1024).exceeds(data) ? 64 : 128;
        for (String name : List.of("effective_io_concurrency", "maintenance_io_concurrency")) {
            add(name, Integer.toString(depth), "For a volume of " + data + ". Larger ones serve more reads at once.");
        }
    }

    private void add(String name, Bytes value, String reason) {
        add(name, ParameterUnits.size(value), reason);
    }

    private void add(String name, String value, String reason) {
        if (!settings.parameters().containsKey(name)) {
            found.add(new Derived(name, value, reason));
        }
    }

    /** In whole mebibytes. */
    private static Bytes part(Bytes whole, long parts) {
        return Bytes.mebi((whole.value() / parts) >> 20);
    }
}
