package io.hugepg.kube.cluster;

import io.hugepg.api.DeclaredPooler;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.api.Scheduling;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.pooler.PoolerBudget;
import io.hugepg.core.pooler.PoolerParameters;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.status.Problem;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Parses {@code spec.pooler}. */
final class PoolerReader {
    private static final Bytes LEAST_MEMORY = Bytes.mebi(48);

    private PoolerReader() {}

    static Optional<PoolerSpec> read(PostgresClusterSpec spec, Settings settings, Consumer<Problem> problems) {
        DeclaredPooler given = spec.pooler();
        if (given == null) {
            return Optional.empty();
        }
        Map<String, String> parameters = PoolerParameters.read(
                ScalarValues.read(
                        Objects.requireNonNullElse(given.parameters(), Map.of()), PoolerParameters::field, problems),
                problems);
        new PoolerBudget(spec.instances(), given.instances()).check(parameters, settings, problems);
        Resources resources = SpecAmounts.resources("spec.pooler.resources", given.resources(), LEAST_MEMORY, problems);
        Optional<Scheduling> scheduling = Optional.ofNullable(given.scheduling());
        scheduling.ifPresent(own -> SchedulingReader.read("spec.pooler.scheduling", own, problems));
        return Optional.of(new PoolerSpec(
                given.instances(),
                PoolerSpec.Mode.valueOf(given.mode().name()),
                parameters,
                new Footprint(resources.requests(), resources.limits()),
                scheduling
                        .map(SpecReader::canonical)
                        .filter(json -> !json.equals("{}"))
                        .orElse(null),
                given.image()));
    }
}
