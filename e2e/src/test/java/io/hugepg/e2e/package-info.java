/** Suites that use the product on the lab as its users would. */
@NullMarked
package io.hugepg.e2e;

import org.jspecify.annotations.NullMarked;
