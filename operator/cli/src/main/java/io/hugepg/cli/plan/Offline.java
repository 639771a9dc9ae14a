package io.hugepg.cli.plan;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.sizing.SegmentEstimate;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Names;
import io.hugepg.kube.cluster.SpecReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Estimates what a manifest needs, with no Kubernetes and no Postgres to ask. */
final class Offline {
    private Offline() {}

    static PlanResult judge(Manifest manifest, Major version) {
        String namespace = manifest.namespace().orElse(null);
        if (manifest.resource().isEmpty()) {
            return PlanResult.refused(manifest.name(), namespace, manifest.problems());
        }
        ParsedSpec intent = SpecReader.read(
                new Names(manifest.namespace().orElse("default"), manifest.name(), ""),
                manifest.resource().get().getSpec(),
                "",
                List.of(),
                RunAs.POSTGRES);
        if (intent instanceof ParsedSpec.Invalid invalid) {
            return PlanResult.refused(manifest.name(), namespace, invalid.problems());
        }
        ClusterSpec spec = ((ParsedSpec.Valid) intent).spec();
        Map<String, String> parameters = new HashMap<>(spec.tunedSettings().parameters());
        parameters.putAll(spec.settings().clusterWide().parameters());
        int major = version.of(spec.image());
        SegmentEstimate estimate;
        try {
            estimate = SegmentEstimate.of(parameters, major);
        } catch (IllegalArgumentException e) {
            return PlanResult.refused(
                    manifest.name(),
                    namespace,
                    List.of(new Problem("spec.postgres.parameters", Objects.toString(e.getMessage()))));
        }
        // With no nodes to choose by, Auto asks for 2Mi.
        PageSize size = spec.pages().size().orElse(PageSize.MI_2);
        boolean huge = spec.pages().policy() != ClusterSpec.Policy.DISABLED;
        Bytes pool = huge ? spec.queryMemory().poolWithRoom(estimate.segment(), size) : Bytes.ZERO;
        Bytes segment = estimate.segment().plus(pool);
        Optional<HugePages> pages =
                Optional.of(HugePages.covering(segment, size)).filter(any -> huge);
        return new PlanResult(
                manifest.name(),
                namespace,
                List.of(),
                PlanResult.Need.of(spec.instances(), true, major, segment, pages, estimate.unknownLibraries()),
                null,
                null,
                null,
                null,
                null,
                spec.explainedDefaults(pool));
    }
}
