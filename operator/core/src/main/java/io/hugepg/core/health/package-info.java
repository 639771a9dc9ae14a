/** From a snapshot and its plan to the conditions that users read. */
@NullMarked
package io.hugepg.core.health;

import org.jspecify.annotations.NullMarked;
