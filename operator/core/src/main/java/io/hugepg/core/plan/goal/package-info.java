/** Turns a spec into the pods that it calls for. */
@NullMarked
package io.hugepg.core.plan.goal;

import org.jspecify.annotations.NullMarked;
