package io.hugepg.core.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one Service is exposed. The type is spelt as in Kubernetes, and is null if the spec gives none. */
public record ServiceSettings(@Nullable String type, ExtraMetadata metadata, List<String> sourceRanges) {
    public static final ServiceSettings USUAL = new ServiceSettings(null, ExtraMetadata.NONE, List.of());
}
