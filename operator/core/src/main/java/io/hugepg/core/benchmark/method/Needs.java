package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.OwnWork;
import io.hugepg.core.memory.Bytes;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Upper estimates of the memory and disk that a method takes. */
record Needs(Method method) {
    /** One unit of pgbench's scale with its index, at a fill factor of 90. */
    private static final Bytes PER_SCALE = Bytes.mebi(17);

    private static final Bytes PER_CLIENT = Bytes.mebi(4);

    /** The loading server, pgbench, and sorting the latencies. */
    private static final Bytes TOOLS = Bytes.mebi(384);

    boolean writes() {
        return !method.workload().equals("select-only");
    }

    Bytes data() {
        return method.restored().orElse(PER_SCALE.times(method.scale()));
    }

    Bytes segment() {
        return method.sharedBuffers()
                .plus(new Bytes(method.sharedBuffers().value() / 32))
                .plus(Bytes.mebi(96))
                .plus(own(OwnWork::extraSegment))
                .plus(Bytes.kibi(64).times(Profiles.connections(method.profile(), method.clients())));
    }

    /** Below this the base arm may be killed. Each of its backends needs 8 bytes for every 4Ki page that it touches. */
    Bytes leastMemory() {
        Bytes pageTables = new Bytes(method.sharedBuffers().value() / 512);
        return segment()
                .plus(TOOLS)
                .plus(pageTables.plus(PER_CLIENT).plus(own(OwnWork::workMem)).times(method.clients()));
    }

    /** With this, every arm has all the data in the page cache. */
    Bytes cachedMemory() {
        return leastMemory().plus(data());
    }

    /** With this, neither the copy of the data nor the WAL pushes any of it out. */
    Bytes ampleMemory() {
        return leastMemory().plus(disk());
    }

    /** The data, the sort that builds its index, and for a writing workload the copy that is changed and its WAL. */
    Bytes disk() {
        Bytes loaded = data().plus(new Bytes(data().value() / 4)).plus(Bytes.gibi(1));
        if (!writes()) {
            return loaded;
        }
        // Checkpoints by time recycle the WAL after about two images of each page.
        Bytes wal = Collections.min(List.of(
                Profiles.maxWal(method.profile(), method.sharedBuffers()),
                data().times(2).plus(Bytes.gibi(2))));
        return loaded.plus(data()).plus(wal);
    }

    private Bytes own(Function<OwnWork, Bytes> amount) {
        return Optional.ofNullable(method.own()).map(amount).orElse(Bytes.ZERO);
    }
}
