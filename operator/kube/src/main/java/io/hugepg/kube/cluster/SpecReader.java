package io.hugepg.kube.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.generator.annotation.Required;
import io.hugepg.api.ClusterRules;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.api.Scheduling;
import io.hugepg.core.kernel.KernelPolicy;
import io.hugepg.core.label.NodeRule;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.settings.Ident;
import io.hugepg.core.settings.PageParameters;
import io.hugepg.core.settings.Parameters;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.DeletionPolicy;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.spec.Warming;
import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses a resource's spec into core's types, once, at the edge. */
public final class SpecReader {
    private static final Bytes LEAST_MEMORY = Bytes.mebi(128);

    private final List<Problem> problems = new ArrayList<>();

    private SpecReader() {}

    public static ParsedSpec read(
            Names names, PostgresClusterSpec spec, String defaultImage, List<String> pullSecrets, RunAs usual) {
        SpecReader reader = new SpecReader();
        // The CRD in use may be older than this operator, and so lack a rule that the rest relies on.
        ClusterRules.check(
                Json.tree(Map.of("metadata", Map.of("name", names.cluster()), "spec", spec)),
                (field, message) -> reader.problems.add(new Problem(field, message)));
        Resources resources =
                SpecAmounts.resources("spec.resources", spec.resources(), LEAST_MEMORY, reader.problems::add);
        Scheduling scheduling = Objects.requireNonNullElse(spec.scheduling(), Scheduling.ANYWHERE);
        StorageReader volumes = new StorageReader(spec, reader.problems::add);
        Settings settings = reader.settings(spec, resources)
                .onVolumeOf(volumes.holdingWal().size())
                .archiving(spec.backup() != null)
                .pooled(spec.pooler() != null);
        ClusterSpec parsed = new ClusterSpec(
                spec.instances(),
                Optional.ofNullable(spec.image()),
                defaultImage,
                pullSecrets,
                volumes.data(),
                resources,
                settings,
                reader.pages(spec.hugePages()),
                reader.kernel(spec.kernel()),
                switch (spec.durability()) {
                    case Synchronous -> Durability.SYNCHRONOUS;
                    case StrictSynchronous -> Durability.STRICT_SYNCHRONOUS;
                    case Asynchronous -> Durability.ASYNCHRONOUS;
                },
                new ClusterSpec.Scheduling(
                        canonical(scheduling),
                        SchedulingReader.read("spec.scheduling", scheduling, reader.problems::add)),
                AccessAndBackupsReader.read(names, spec, resources, reader.problems::add),
                PlatformReader.read(spec, reader.problems::add),
                volumes.settings(),
                PodExtrasReader.read(spec, usual, reader.problems::add),
                PoolerReader.read(spec, settings, reader.problems::add),
                reader.warming(spec.warming()),
                MovesReader.source(names, spec, reader.problems::add),
                MovesReader.upgrade(spec, reader.problems::add),
                MovesReader.standby(names, spec, resources, reader.problems::add));
        if (reader.problems.isEmpty()) {
            parsed.volumes().checkRoomForWal(parsed.tunedSettings(), reader.problems::add);
        }
        return reader.problems.isEmpty()
                ? new ParsedSpec.Valid(parsed)
                : new ParsedSpec.Invalid(List.copyOf(reader.problems));
    }

    public static RunMode mode(PostgresClusterSpec spec) {
        if (Boolean.TRUE.equals(spec.suspend())) {
            return RunMode.SUSPENDED;
        }
        return Boolean.TRUE.equals(spec.hibernate()) ? RunMode.HIBERNATING : RunMode.RUNNING;
    }

    public static DeletionPolicy deletionPolicy(PostgresClusterSpec spec) {
        return spec.deletionPolicy() == PostgresClusterSpec.DeletionPolicy.Delete
                ? DeletionPolicy.DELETE
                : DeletionPolicy.RETAIN;
    }

    /** Drops empty fields, which mean the same as absent ones and must not cause a restart. */
    static String canonical(Record value) {
        ObjectNode fields =
                (ObjectNode) Json.read(Json.write(value), JsonNode.class).orElseThrow();
        fields.properties()
                .removeIf(field ->
                        field.getValue().isEmpty() && field.getValue().asText().isEmpty());
        return Json.write(fields);
    }

    private Settings settings(PostgresClusterSpec spec, Resources resources) {
        Optional<PostgresClusterSpec.Postgres> postgres = Optional.ofNullable(spec.postgres());
        Map<String, String> typed = ScalarValues.read(
                postgres.map(PostgresClusterSpec.Postgres::parameters).orElse(Map.of()),
                name -> Parameters.field(Excerpt.line(name, 63)),
                problems::add);
        List<String> hba = postgres.map(PostgresClusterSpec.Postgres::hba).orElse(List.of());
        Map<String, String> others = PageParameters.remove(
                typed, spec.hugePages().policy().name(), spec.hugePages().size(), problems::add);
        return Settings.read(others, hba, resources.memoryLimit(), spec.instances(), problems::add)
                .withIdent(Ident.read(
                        postgres.map(PostgresClusterSpec.Postgres::ident).orElse(List.of()), problems::add));
    }

    private ClusterSpec.Pages pages(PostgresClusterSpec.HugePages pages) {
        Optional<PageSize> size = PageSize.parse(pages.size()).filter(found -> !found.equals(PageSize.KI_4));
        if (size.isEmpty() && !pages.size().strip().equalsIgnoreCase("Auto")) {
            problems.add(new Problem(
                    "spec.hugePages.size",
                    "\"" + pages.size() + "\" is not a huge page size. Use Auto, or a size such as 2Mi or 1Gi; for base"
                            + " pages, set spec.hugePages.policy to Disabled."));
        }
        ClusterSpec.Policy policy = switch (pages.policy()) {
            case Required -> ClusterSpec.Policy.REQUIRED;
            case Preferred -> ClusterSpec.Policy.PREFERRED;
            case Disabled -> ClusterSpec.Policy.DISABLED;
        };
        QueryMemory.Mode queries = switch (Objects.requireNonNullElse(
                pages.queryMemory(), PostgresClusterSpec.HugePages.QueryMemory.Auto)) {
            case Auto -> QueryMemory.Mode.AUTO;
            case Enabled -> QueryMemory.Mode.ENABLED;
            case Disabled -> QueryMemory.Mode.DISABLED;
        };
        return new ClusterSpec.Pages(policy, size, pages.addToMemoryLimit(), queries);
    }

    private Warming warming(PostgresClusterSpec.@Nullable Warming warming) {
        if (warming == null) {
            return Warming.USUAL;
        }

        Optional<Bytes> rate = Optional.ofNullable(warming.readRate())
                .flatMap(given -> SpecAmounts.rate("spec.warming.readRate", given, problems::add));
        return new Warming(!Boolean.FALSE.equals(warming.continuous()), rate.orElse(null));
    }

    private List<NodeRule> kernel(PostgresClusterSpec.@Nullable Kernel kernel) {
        if (kernel == null) {
            return List.of();
        }
        List<String> modes = Objects.requireNonNullElse(kernel.excludePreemption(), List.of());
        return KernelPolicy.read(kernel.minVersion(), kernel.maxVersion(), modes, problems::add)
                .rules();
    }
}
