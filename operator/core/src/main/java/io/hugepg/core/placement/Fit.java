package io.hugepg.core.placement;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The outcome of a fit check. */
public sealed interface Fit {
    /** Whether the pods fit now, or will once a HugePagePool has grown. */
    default boolean withinReach() {
        return !(this instanceof Fit.Short lacking) || lacking.shortage() instanceof PoolGrowth;
    }

    /** One way in which all pods fit. The scheduler binds, and may choose another. */
    record Fits(Map<String, String> nodeOfPod) implements Fit {
        public Fits {
            nodeOfPod = Collections.unmodifiableMap(new LinkedHashMap<>(nodeOfPod));
        }
    }

    /** At least one pod would be refused, or stay Pending. */
    @SuppressWarnings("JavaLangClash") // Always written as Fit.Short.
    record Short(Shortage shortage) implements Fit {}
}
