/** Keeps replication slots through changes of primary. */
@NullMarked
package io.hugepg.core.plan.slot;

import org.jspecify.annotations.NullMarked;
