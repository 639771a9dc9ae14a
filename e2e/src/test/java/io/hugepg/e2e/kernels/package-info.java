/** A node with a kernel of its own: Linux 7.0, then 6.12, on cgroup v2. */
@NullMarked
package io.hugepg.e2e.kernels;

import org.jspecify.annotations.NullMarked;
