package io.hugepg.core.spec;

import io.hugepg.core.access.KeyReference;
import java.util.List;
import java.util.Map;

/**
 * The parts of a spec that fit a cluster into its platform, and that change with no new pod.
 *
 * @param pods what the instances' pods get beside {@code metadata}
 * @param services by the suffix of their names
 * @param extraNames the host names and addresses that the certificate has beside those of the Services
 * @param queries the files of monitoring queries
 */
public record PlatformSettings(
        ExtraMetadata metadata,
        ExtraMetadata pods,
        Map<String, ServiceSettings> services,
        List<String> extraNames,
        boolean disruptionBudgets,
        List<KeyReference> queries) {
    public static final PlatformSettings USUAL =
            new PlatformSettings(ExtraMetadata.NONE, ExtraMetadata.NONE, Map.of(), List.of(), true, List.of());

    public ServiceSettings service(String suffix) {
        return services.getOrDefault(suffix, ServiceSettings.USUAL);
    }
}
