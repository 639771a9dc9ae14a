/** From a snapshot of one cluster to the steps of one pass. */
@NullMarked
package io.hugepg.core.plan;

import org.jspecify.annotations.NullMarked;
