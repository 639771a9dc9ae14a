/** Fits a benchmark's method to a node, tells it to the Job, and reads the Job's output. */
@NullMarked
package io.hugepg.core.benchmark.method;

import org.jspecify.annotations.NullMarked;
