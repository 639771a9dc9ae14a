/** The vocabulary of statuses and Events: conditions, their reasons, and problems in a spec. */
@NullMarked
package io.hugepg.core.status;

import org.jspecify.annotations.NullMarked;
