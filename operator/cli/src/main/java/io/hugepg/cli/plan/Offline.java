package io.hugepg.cli.plan;

import io.hugepg.core.cluster.Intent;
import io.hugepg.core.cluster.Spec;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.settings.Problem;
import io.hugepg.core.sizing.Estimate;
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

    static Verdict judge(Manifest manifest, Major version) {
        String namespace = manifest.namespace().orElse(null);
        if (manifest.resource().isEmpty()) {
            return Verdict.refused(manifest.name(), namespace, manifest.problems());
        }
        Intent intent = SpecReader.read(
                new Names(manifest.namespace().orElse("default"), manifest.name(), ""),
                manifest.resource().get().getSpec(),
                "",
                List.of());
        if (intent instanceof Intent.Invalid invalid) {
            return Verdict.refused(manifest.name(), namespace, invalid.problems());
        }
        Spec spec = ((Intent.Valid) intent).spec();
        Map<String, String> parameters = new HashMap<>(spec.tunedSettings().parameters());
        parameters.putAll(spec.settings().clusterWide().parameters());
        int major = version.of(spec.image());
        Estimate estimate;
        try {
            estimate = Estimate.of(parameters, major);
        } catch (IllegalArgumentException e) {
            return Verdict.refused(
                    manifest.name(),
                    namespace,
                    List.of(new Problem("spec.postgres.parameters", Objects.toString(e.getMessage()))));
        }
        // With no nodes to choose by, Auto asks for 2Mi.
        Optional<HugePages> pages = Optional.of(HugePages.covering(
                        estimate.segment(), spec.pages().size().orElse(PageSize.MI_2)))
                .filter(any -> spec.pages().policy() != Spec.Policy.DISABLED);
        return new Verdict(
                manifest.name(),
                namespace,
                List.of(),
                Verdict.Need.of(spec.instances(), true, major, estimate.segment(), pages, estimate.unknownLibraries()),
                null,
                null,
                null,
                null);
    }
}
