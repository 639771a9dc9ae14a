package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.OwnWork;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The figures that the user sets instead of the profile's. The resource's schema holds the numbers to their limits. */
public record Overrides(
        Optional<String> workload,
        Optional<Bytes> sharedBuffers,
        Optional<Integer> scale,
        Optional<Integer> clients,
        Optional<Integer> threads,
        Optional<Integer> seconds,
        Optional<Integer> rounds,
        Optional<OwnWork> own) {
    public static final Overrides NONE = read(null, null, null, null, null, null, null, problem -> {});

    private static final String FIELD = "spec.sharedBuffers";

    /** The result means nothing if a problem was reported. */
    public static Overrides read(
            @Nullable String workload,
            @Nullable String sharedBuffers,
            @Nullable Integer scale,
            @Nullable Integer clients,
            @Nullable Integer threads,
            @Nullable Integer seconds,
            @Nullable Integer rounds,
            Consumer<Problem> problems) {
        return new Overrides(
                Optional.ofNullable(workload),
                Optional.ofNullable(sharedBuffers).flatMap(text -> buffers(text, problems)),
                Optional.ofNullable(scale),
                Optional.ofNullable(clients),
                Optional.ofNullable(threads),
                Optional.ofNullable(seconds),
                Optional.ofNullable(rounds),
                Optional.empty());
    }

    Overrides withSharedBuffers(Bytes size) {
        return new Overrides(workload, Optional.of(size), scale, clients, threads, seconds, rounds, own);
    }

    /** The spec's own size of the buffers wins over the cluster's. */
    public Overrides with(OwnWork work, Optional<Bytes> clustersBuffers) {
        return new Overrides(
                work.scripts().isEmpty() ? workload : Optional.of(OwnWork.CUSTOM),
                sharedBuffers.or(() -> clustersBuffers),
                scale,
                clients,
                threads,
                seconds,
                rounds,
                Optional.of(work));
    }

    private static Optional<Bytes> buffers(String text, Consumer<Problem> problems) {
        List<Problem> found = new ArrayList<>();
        Bytes size = Settings.read(Map.of("shared_buffers", text), List.of(), Optional.empty(), 1, found::add)
                .sharedBuffers();
        if (!found.isEmpty()) {
            problems.accept(new Problem(FIELD, found.get(0).message()));
            return Optional.empty();
        }
        if (Bytes.mebi(16).exceeds(size) || size.exceeds(Bytes.gibi(4096))) {
            problems.accept(new Problem(FIELD, text.strip() + " is out of range. Write a size from 16MB to 4TB."));
            return Optional.empty();
        }
        return Optional.of(size);
    }
}
