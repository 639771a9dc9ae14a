/** The HugePageBenchmark reconciler. */
@NullMarked
package io.hugepg.controller.benchmark;

import org.jspecify.annotations.NullMarked;
