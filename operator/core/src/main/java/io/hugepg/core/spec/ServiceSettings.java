package io.hugepg.core.spec;

import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How one Service is exposed. The type is spelt as in Kubernetes, and is null if the spec gives none. */
public record ServiceSettings(@Nullable String type, ExtraMetadata metadata, List<String> sourceRanges) {
    public static final ServiceSettings USUAL = new ServiceSettings(null, ExtraMetadata.NONE, List.of());

    public static ServiceSettings read(
            String field,
            @Nullable String type,
            ExtraMetadata metadata,
            List<String> typedRanges,
            Consumer<Problem> problems) {
        String own = field + ".loadBalancerSourceRanges";
        List<String> ranges = typedRanges.stream()
                .map(range -> Addresses.network(own, range, problems))
                .toList();
        if (!ranges.isEmpty() && !"LoadBalancer".equals(type)) {
            problems.accept(new Problem(
                    own, "Only a load balancer applies these. Set type to LoadBalancer, or use spec.networkPolicy."));
        }
        return new ServiceSettings(type, metadata, ranges);
    }
}
