/** The commands that run a benchmark and save its report. */
@NullMarked
package io.hugepg.cli.benchmark;

import org.jspecify.annotations.NullMarked;
