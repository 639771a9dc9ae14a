package io.hugepg.core.plan;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.Sizing;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A stand-in for Postgres's own arithmetic: it only has to grow with each setting, as the real one does. */
public final class FakePostgres {
    private FakePostgres() {}

    public static Bytes segment(Bytes sharedBuffers, Capacity capacity) {
        long slots = (long) capacity.connections()
                + capacity.workerProcesses()
                + capacity.preparedTransactions()
                + capacity.walSenders();
        return sharedBuffers.plus(
                Bytes.mebi(12 + slots * capacity.locksPerTransaction() / 1024 + capacity.replicationSlots() / 8));
    }

    public static int major(String image) {
        return image.startsWith("postgres:18") ? 18 : 17;
    }

    public static SizingOutcome size(SizingRequest request) {
        Settings settings = request.settings();
        if (settings.parameters().containsKey("work_men")) {
            return new SizingOutcome.Refused(List.of(new Problem("spec.postgres.parameters.work_men", "Unknown.")));
        }
        return new SizingOutcome.Sized(new Sizing(
                major(request.image()),
                segment(settings.sharedBuffers(), settings.clusterWide().capacity()),
                Set.of("shared_buffers", "shared_preload_libraries"),
                Map.of("c", request.image().endsWith("-newer-libc") ? "2.42" : "2.41"),
                null));
    }
}
