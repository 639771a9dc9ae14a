/** Decides when a serving instance may be disturbed. */
@NullMarked
package io.hugepg.core.plan.disruption;

import org.jspecify.annotations.NullMarked;
