/** The {@code upgrade} suite: what a released operator made, under this one. */
@NullMarked
package io.hugepg.e2e.upgrade;

import org.jspecify.annotations.NullMarked;
