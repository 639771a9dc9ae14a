package io.hugepg.core.cluster;

import io.hugepg.core.settings.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The state of the other objects that a cluster depends on.
 *
 * @param storageClassExists false only if a rebuild is asked for, and the spec names a class that is not there
 * @param accountCreated when the instances' ServiceAccount was made
 * @param unusable the Secrets and claims that are missing or unfit
 */
public record References(boolean storageClassExists, Optional<Instant> accountCreated, List<Problem> unusable) {
    public static final References SOUND = new References(true, Optional.empty(), List.of());
}
