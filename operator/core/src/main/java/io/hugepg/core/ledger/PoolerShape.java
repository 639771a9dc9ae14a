package io.hugepg.core.ledger;

import io.hugepg.core.memory.Footprint;
import io.hugepg.core.pooler.PoolerParameters;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.spec.RunAs;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of the pooler's pods, which their Deployment records. Replacing a pod disconnects its clients, so only a
 * change of the revision does that. The rest is taken up then too.
 *
 * @param scheduling the cluster's own scheduling fields, as JSON
 */
public record PoolerShape(
        Revision revision,
        String defaultImage,
        Footprint footprint,
        String scheduling,
        RunAs runAs,
        ExtraMetadata metadata) {
    /** The parts of {@code spec.pooler} that only a new pod can take. */
    public record Revision(
            @Nullable String image,
            Footprint resources,
            @Nullable String scheduling,
            Map<String, String> parameters) {
        public static Revision of(PoolerSpec spec) {
            Map<String, String> atStart = new TreeMap<>(spec.parameters());
            atStart.keySet().retainAll(PoolerParameters.AT_START);
            return new Revision(spec.image(), spec.resources(), spec.scheduling(), atStart);
        }
    }

    public String image() {
        return Objects.requireNonNullElse(revision.image(), defaultImage);
    }
}
