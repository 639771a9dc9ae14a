/** Work in phases: restores, switchovers and rebuilds. */
@NullMarked
package io.hugepg.core.plan.operation;

import org.jspecify.annotations.NullMarked;
