package io.hugepg.core.spec;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.label.NodeRule;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.settings.Derived;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.settings.SizedDefaults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A valid spec, with the chart's defaults beside it.
 *
 * @param image the spec's own, if it names one
 */
public record ClusterSpec(
        int instances,
        Optional<String> image,
        String defaultImage,
        List<String> pullSecrets,
        Storage storage,
        Resources resources,
        Settings settings,
        Pages pages,
        List<NodeRule> kernelRules,
        Durability durability,
        Scheduling scheduling,
        AccessAndBackups accessAndBackups,
        PlatformSettings platform,
        VolumeSettings volumes,
        PodExtras pod,
        Optional<PoolerSpec> pooler,
        Warming warming,
        Optional<ImportSource> source,
        Optional<MajorUpgrade> upgrade,
        Optional<StandbySource> standby) {

    /** What the spec demands of a node's kernel, for an instance on huge pages or on base pages. */
    public List<NodeRule> nodePolicy(boolean onHugePages) {
        List<NodeRule> rules = new ArrayList<>(kernelRules);
        if (onHugePages && !pages.addToMemoryLimit()) {
            rules.add(NodeLabels.pagesOutsideMemoryLimit());
        }
        return List.copyOf(rules);
    }

    /** Each instance's volume. An empty class is Kubernetes' default one. */
    public record Storage(Bytes size, String storageClass) {}

    /** The huge page settings. An empty size means {@code Auto}. */
    public record Pages(
            Policy policy, Optional<PageSize> size, boolean addToMemoryLimit, QueryMemory.Mode queryMemory) {}

    /** Whether an instance may run without huge pages. */
    public enum Policy {
        REQUIRED,
        PREFERRED,
        DISABLED
    }

    /** The user's scheduling fields: verbatim for the pod, and parsed for the fit check. */
    public record Scheduling(String json, Constraints constraints) {}

    public Settings tunedSettings() {
        return tunedSettings(Map.of());
    }

    /** With the libraries of these extensions too, which are given with their databases. */
    public Settings tunedSettings(Map<String, String> installed) {
        Map<String, String> extensions = new HashMap<>(installed);
        extensions.putAll(Extensions.preloaded(accessAndBackups.access()));
        return Extensions.load(settings.tuned(sizedDefaults()), extensions);
    }

    public List<Derived> sizedDefaults() {
        return SizedDefaults.of(
                settings,
                resources,
                storage.size(),
                Optional.ofNullable(volumes.wal()).map(Storage::size));
    }

    /** Every default that follows from a size, for a pod with this pool for parallel queries. */
    public List<Derived> explainedDefaults(Bytes parallelPool) {
        Bytes holdingWal = Objects.requireNonNullElse(volumes.wal(), storage).size();
        return Stream.of(
                        settings.boundsOn(holdingWal),
                        sizedDefaults(),
                        queryMemory().explained(parallelPool))
                .flatMap(List::stream)
                .toList();
    }

    public QueryMemory queryMemory() {
        return QueryMemory.of(
                pages.queryMemory(), pages.policy() != Policy.DISABLED, tunedSettings(), resources.memoryLimit());
    }
}
