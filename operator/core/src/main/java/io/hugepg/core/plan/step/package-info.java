/** A plan, its steps, and the builder that every part of the planner adds to. */
@NullMarked
package io.hugepg.core.plan.step;

import org.jspecify.annotations.NullMarked;
