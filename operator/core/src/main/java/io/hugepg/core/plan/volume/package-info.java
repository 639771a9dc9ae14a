/** Grows volumes, and tells which are lost. */
@NullMarked
package io.hugepg.core.plan.volume;

import org.jspecify.annotations.NullMarked;
