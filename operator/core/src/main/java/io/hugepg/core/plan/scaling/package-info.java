/** Adds instances and removes them. */
@NullMarked
package io.hugepg.core.plan.scaling;

import org.jspecify.annotations.NullMarked;
