package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.memory.Bytes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Each profile's figures, given the node's cores and the size of the buffers. */
final class Profiles {
    static final int PUBLISHED_CORES = 96;
    static final int PUBLISHED_CLIENTS = 1024;

    private static final int PUBLISHED_SCALE = 8470;
    private static final Bytes PUBLISHED_BUFFERS = Bytes.gibi(96);
    private static final Bytes QUICK_BUFFERS = Bytes.gibi(1);
    private static final int QUICK_SCALE = 60;

    /** More would spend much of a short run connecting. */
    private static final int QUICK_MOST_CLIENTS = 128;

    private Profiles() {}

    /** The buffers that the profile takes if nothing is scarce. */
    static Bytes buffers(Profile profile, Bytes nodeMemory) {
        return profile == Profile.Quick ? QUICK_BUFFERS : Bytes.mebi(Math.max(16, (nodeMemory.value() >> 20) / 4));
    }

    /** The method with no huge page arm yet. */
    static Method method(Profile profile, Overrides overrides, int cores, Bytes buffers) {
        int crowd = (int) Math.min(4096, Math.ceil((double) cores * PUBLISHED_CLIENTS / PUBLISHED_CORES));
        Figures own = switch (profile) {
            case Quick ->
                new Figures(
                        "select-only",
                        scale(buffers, QUICK_SCALE, QUICK_BUFFERS),
                        Math.min(crowd, QUICK_MOST_CLIENTS),
                        Math.min(cores, 12),
                        4,
                        7);
            case Standard ->
                new Figures(
                        "simple-update",
                        scale(buffers, PUBLISHED_SCALE, PUBLISHED_BUFFERS),
                        crowd,
                        Math.min(cores, 512),
                        120,
                        7);
            case Published ->
                new Figures("simple-update", PUBLISHED_SCALE, PUBLISHED_CLIENTS, PUBLISHED_CORES, 1200, 3);
        };
        int clients = overrides.clients().orElse(own.clients());
        return new Method(
                profile,
                overrides.workload().orElse(own.workload()),
                buffers,
                overrides.scale().orElse(own.scale()),
                clients,
                Math.min(clients, overrides.threads().orElse(own.threads())),
                overrides.seconds().orElse(own.seconds()),
                overrides.rounds().orElse(own.rounds()),
                List.of(),
                settings(profile, clients, buffers),
                overrides.own().orElse(null));
    }

    static int connections(Profile profile, int clients) {
        return Math.max(profile == Profile.Published ? 4096 : 100, clients + 10);
    }

    static Bytes maxWal(Profile profile, Bytes buffers) {
        return Bytes.gibi(profile == Profile.Published ? 512 : Math.max(2, (buffers.value() >> 30) / 2));
    }

    private static int scale(Bytes buffers, int scale, Bytes atBuffers) {
        return (int) Math.min(100_000, Math.ceil((double) buffers.value() * scale / atBuffers.value()));
    }

    private static Map<String, String> settings(Profile profile, int clients, Bytes buffers) {
        Map<String, String> settings = new TreeMap<>();
        settings.put("max_connections", Integer.toString(connections(profile, clients)));
        settings.put("max_wal_size", (maxWal(profile, buffers).value() >> 30) + "GB");
        if (profile != Profile.Quick) {
            settings.put("wal_buffers", "64MB");
        }
        if (profile != Profile.Published) {
            // The question is about memory, so a node's slow root disk must not set the pace.
            List.of("fsync", "synchronous_commit", "full_page_writes").forEach(name -> settings.put(name, "off"));
        }
        return Collections.unmodifiableMap(settings);
    }

    private record Figures(String workload, int scale, int clients, int threads, int seconds, int rounds) {}
}
