/** Asking Postgres for the size of its shared memory, and reading its answer. */
@NullMarked
package io.hugepg.core.sizing;

import org.jspecify.annotations.NullMarked;
