/** Turns a snapshot of one cluster into the steps of one reconcile. */
@NullMarked
package io.hugepg.core.plan;

import org.jspecify.annotations.NullMarked;
