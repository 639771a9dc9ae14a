package io.hugepg.core.health;

import io.hugepg.core.status.Progress;
import io.hugepg.core.status.StatusCondition;
import java.util.List;

/** Where a cluster stands, and the conditions that say so. */
public record ClusterHealth(Progress overall, List<StatusCondition> findings) {}
