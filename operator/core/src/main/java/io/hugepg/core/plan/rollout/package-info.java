/** Brings the pods and the settings to the target. */
@NullMarked
package io.hugepg.core.plan.rollout;

import org.jspecify.annotations.NullMarked;
