package io.hugepg.core.placement;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.status.Reason;
import java.util.Optional;

/** Why some pod cannot run, and what would cure it. */
public sealed interface Shortage permits Shortage.Refused, NodeShortage, PoolGrowth {
    /** Every explanation is shorter than this, so that it suits an Event. */
    int MAX_LENGTH = 1000;

    Reason reason();

    /** The first pod that does not fit. */
    String pod();

    /** The need, the shortfall and the fix. Given the present {@code shared_buffers}, it may suggest a lower one. */
    String explain(Optional<Bytes> sharedBuffers);

    /** A sentence on what a HugePagePool could do about it, if anything. */
    default Optional<String> poolAdvice(Site site) {
        return Optional.empty();
    }

    /** The API server would not create the pod or its claim, so nothing would be Pending for an autoscaler to see. */
    record Refused(Reason reason, String pod, String message) implements Shortage {
        @Override
        public String explain(Optional<Bytes> sharedBuffers) {
            return Prose.clip(message, MAX_LENGTH - 1);
        }
    }
}
