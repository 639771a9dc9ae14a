package io.hugepg.core.health;

import io.hugepg.core.status.Progress;
import io.hugepg.core.status.StatusCondition;
import java.util.List;

/** A cluster's overall progress, and the conditions that report it. */
public record ClusterHealth(Progress overall, List<StatusCondition> findings) {}
