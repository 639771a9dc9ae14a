/** Stops all instances, and starts them again. */
@NullMarked
package io.hugepg.core.plan.hibernation;

import org.jspecify.annotations.NullMarked;
