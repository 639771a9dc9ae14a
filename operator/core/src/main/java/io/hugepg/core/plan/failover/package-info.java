/** Configures failover, and unblocks Patroni's leader election. */
@NullMarked
package io.hugepg.core.plan.failover;

import org.jspecify.annotations.NullMarked;
