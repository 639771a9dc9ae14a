/** A benchmark's results as one self-contained HTML page. */
@NullMarked
package io.hugepg.core.benchmark.report;

import org.jspecify.annotations.NullMarked;
