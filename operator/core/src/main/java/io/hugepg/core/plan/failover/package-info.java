/** Configures failover, and mends what keeps Patroni from electing a leader. */
@NullMarked
package io.hugepg.core.plan.failover;

import org.jspecify.annotations.NullMarked;
