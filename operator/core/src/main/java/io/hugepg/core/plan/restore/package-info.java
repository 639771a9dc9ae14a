/** Decides whether a cluster is still to get its data from a backup. */
@NullMarked
package io.hugepg.core.plan.restore;

import org.jspecify.annotations.NullMarked;
