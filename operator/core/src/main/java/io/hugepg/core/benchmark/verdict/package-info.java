/** What a benchmark's measurements show: for each pool, between kernels, and against a threshold. */
@NullMarked
package io.hugepg.core.benchmark.verdict;

import org.jspecify.annotations.NullMarked;
