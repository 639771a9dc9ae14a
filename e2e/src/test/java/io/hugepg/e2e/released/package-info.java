/** Upgrading from the released operator. */
@NullMarked
package io.hugepg.e2e.released;

import org.jspecify.annotations.NullMarked;
