/** Turns a snapshot and its plan into the conditions that users read. */
@NullMarked
package io.hugepg.core.health;

import org.jspecify.annotations.NullMarked;
