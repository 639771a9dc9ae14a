/** The {@code performance} suite: hugepg against a baseline, side by side. docs/internals/performance.md has the method. */
@NullMarked
package io.hugepg.e2e.performance;

import org.jspecify.annotations.NullMarked;
