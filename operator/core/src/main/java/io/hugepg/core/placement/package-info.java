/** Which nodes can hold a pod, and why the others cannot. */
@NullMarked
package io.hugepg.core.placement;

import org.jspecify.annotations.NullMarked;
