package io.hugepg.core.health;

import io.hugepg.core.plan.Progress;
import java.util.List;

/** Where a cluster stands, and the conditions that say so. */
public record Assessment(Progress overall, List<Finding> findings) {}
