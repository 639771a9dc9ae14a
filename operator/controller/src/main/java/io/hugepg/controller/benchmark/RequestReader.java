package io.hugepg.controller.benchmark;

import io.hugepg.api.HugePageBenchmarkSpec;
import io.hugepg.core.benchmark.OwnWork;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.benchmark.campaign.BenchmarkRequest;
import io.hugepg.core.benchmark.method.Overrides;
import io.hugepg.core.benchmark.method.OwnScripts;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.fleet.Quantities;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Parses a benchmark's spec into core's types. */
final class RequestReader {
    private RequestReader() {}

    /** The request is meaningless if a problem was reported. */
    static BenchmarkRequest read(String name, HugePageBenchmarkSpec spec, Consumer<Problem> problems) {
        boolean custom = OwnWork.CUSTOM.equals(spec.workload());
        if (spec.scripts() == null ? custom : spec.workload() != null && !custom) {
            problems.accept(new Problem("spec.scripts", "It goes with workload: custom. Set both, or neither."));
        }
        if (spec.data() == HugePageBenchmarkSpec.Data.Backup && (spec.cluster() == null || spec.scripts() == null)) {
            problems.accept(new Problem(
                    "spec.data", "Backup needs spec.cluster, whose backup it is, and spec.scripts to run on it."));
        }
        return new BenchmarkRequest(
                name,
                Profile.valueOf(spec.profile().name()),
                Overrides.read(
                        spec.workload(),
                        spec.sharedBuffers(),
                        spec.scale(),
                        spec.clients(),
                        spec.threads(),
                        spec.seconds(),
                        spec.rounds(),
                        problems),
                Objects.requireNonNullElse(spec.pools(), List.of()),
                Optional.ofNullable(spec.poolLabel()).map(String::strip),
                spec.allowDatabaseNodes(),
                spec.parallelism(),
                Optional.ofNullable(spec.storage()).flatMap(storage -> volume(storage, problems)),
                OwnScripts.NONE);
    }

    private static Optional<ClusterSpec.Storage> volume(
            HugePageBenchmarkSpec.Storage storage, Consumer<Problem> problems) {
        try {
            return Optional.of(new ClusterSpec.Storage(
                    new Bytes(Quantities.amount("storage", storage.size())),
                    Objects.requireNonNullElse(storage.storageClassName(), "")));
        } catch (IllegalArgumentException e) {
            problems.accept(new Problem("spec.storage.size", "It is not a Kubernetes quantity. Write it as 200Gi."));
            return Optional.empty();
        }
    }
}
