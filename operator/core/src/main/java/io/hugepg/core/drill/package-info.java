/** Restore drills: when one is due, what it has proved, and which old stanzas that lets go. */
@NullMarked
package io.hugepg.core.drill;

import org.jspecify.annotations.NullMarked;
