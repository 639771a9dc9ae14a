package io.hugepg.kube;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.Set;

/** Reads a Job's status. */
public final class JobStates {
    private JobStates() {}

    public static boolean ended(Job job) {
        return job.getStatus() != null
                && job.getStatus().getConditions().stream()
                        .anyMatch(condition -> "True".equals(condition.getStatus())
                                && Set.of("Complete", "Failed").contains(condition.getType()));
    }
}
