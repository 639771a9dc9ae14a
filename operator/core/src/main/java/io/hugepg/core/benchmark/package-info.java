/** What a benchmark runs, and what it measures. */
@NullMarked
package io.hugepg.core.benchmark;

import org.jspecify.annotations.NullMarked;
