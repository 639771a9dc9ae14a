package io.hugepg.core.cluster;

import io.hugepg.core.settings.Problem;
import java.util.List;

/**
 * The state of the other objects that a spec names.
 *
 * @param storageClassExists false only if a rebuild is asked for, and the spec names a class that is not there
 * @param unusable the Secrets and claims that are missing or unfit
 */
public record References(boolean storageClassExists, List<Problem> unusable) {
    public static final References SOUND = new References(true, List.of());
}
