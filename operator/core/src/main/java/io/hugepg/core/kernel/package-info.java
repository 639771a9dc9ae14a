/** Kernel versions, preemption modes, the kernel policy, and exposure to the preemption regression. */
@NullMarked
package io.hugepg.core.kernel;

import org.jspecify.annotations.NullMarked;
