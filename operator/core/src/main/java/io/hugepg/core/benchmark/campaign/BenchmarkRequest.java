package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.benchmark.method.Overrides;
import io.hugepg.core.benchmark.method.OwnScripts;
import io.hugepg.core.spec.ClusterSpec;
import java.util.List;
import java.util.Optional;

/** A benchmark's name and spec, parsed. No pool names means all pools. */
public record BenchmarkRequest(
        String name,
        Profile profile,
        Overrides overrides,
        List<String> pools,
        Optional<String> poolLabel,
        boolean allowDatabaseNodes,
        int parallelism,
        Optional<ClusterSpec.Storage> volume,
        OwnScripts scripts) {}
