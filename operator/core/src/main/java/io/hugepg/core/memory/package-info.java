/** Amounts of memory, page sizes, and what a pod must request. */
@NullMarked
package io.hugepg.core.memory;

import org.jspecify.annotations.NullMarked;
