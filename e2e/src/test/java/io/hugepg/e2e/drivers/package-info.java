/** The recipes for connecting, in real drivers. */
@NullMarked
package io.hugepg.e2e.drivers;

import org.jspecify.annotations.NullMarked;
