/** The {@code scale} suite: the operator among thousands of nodes. docs/internals/scale.md says what is simulated. */
@NullMarked
package io.hugepg.e2e.scale;

import org.jspecify.annotations.NullMarked;
