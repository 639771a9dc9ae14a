package io.hugepg.core.plan;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.spec.ImportSource;
import io.hugepg.core.spec.MajorUpgrade;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.core.spec.PodExtras;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.spec.VolumeSettings;
import io.hugepg.core.spec.Warming;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A spec under construction. Tests change its fields and call {@link #intent()}. */
public final class Specs {
    public int instances = 1;
    public Optional<String> image = Optional.empty();
    public String defaultImage = "postgres:17.1";
    public ClusterSpec.Storage storage = new ClusterSpec.Storage(Bytes.gibi(10), "");
    public long millicores = 500;
    public final Map<String, String> parameters = new TreeMap<>(Map.of("shared_buffers", "256MB"));
    public ClusterSpec.Policy policy = ClusterSpec.Policy.REQUIRED;
    public Optional<PageSize> size = Optional.empty();
    public boolean addToMemoryLimit = true;
    public QueryMemory.Mode queryMemory = QueryMemory.Mode.AUTO;
    public Optional<Bytes> memoryLimit = Optional.empty();
    public Durability durability = Durability.SYNCHRONOUS;
    public AccessAndBackups provisions = AccessAndBackups.none("db");

    public VolumeSettings volumes = VolumeSettings.USUAL;
    public PodExtras pod = PodExtras.NONE;
    public Optional<PoolerSpec> pooler = Optional.empty();

    public Optional<ImportSource> source = Optional.empty();
    public Optional<MajorUpgrade> upgrade = Optional.empty();
    public Optional<StandbySource> standby = Optional.empty();

    public ParsedSpec intent() {
        List<Problem> problems = new ArrayList<>();
        Settings settings = Settings.read(parameters, List.of(), memoryLimit, instances, problems::add);
        return !problems.isEmpty()
                ? new ParsedSpec.Invalid(problems)
                : new ParsedSpec.Valid(new ClusterSpec(
                        instances,
                        image,
                        defaultImage,
                        List.of(),
                        storage,
                        new Resources(
                                Map.of("cpu", millicores),
                                memoryLimit
                                        .map(limit -> Map.of(Resources.MEMORY, limit.value()))
                                        .orElse(Map.of())),
                        settings,
                        new ClusterSpec.Pages(policy, size, addToMemoryLimit, queryMemory),
                        List.of(),
                        durability,
                        new ClusterSpec.Scheduling("{}", Constraints.NONE),
                        provisions,
                        PlatformSettings.USUAL,
                        volumes,
                        pod,
                        pooler,
                        Warming.USUAL,
                        source,
                        upgrade,
                        standby));
    }
}
