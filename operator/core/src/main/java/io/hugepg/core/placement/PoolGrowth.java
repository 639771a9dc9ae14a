package io.hugepg.core.placement;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Optional;

/** Every pod fits once HugePagePools have grown these nodes. */
public record PoolGrowth(String pod, HugePages pages, List<String> nodes) implements Shortage {
    @Override
    public Reason reason() {
        return Reason.PoolGrowing;
    }

    @Override
    public String explain(Optional<Bytes> sharedBuffers) {
        return "Needs " + pages + " for " + pod + ". A HugePagePool is growing on " + Prose.clip(Prose.list(nodes), 600)
                + "; kubectl get hpp shows how far it is.";
    }
}
