/** SQL to the instances. */
@NullMarked
package io.hugepg.controller.postgres;

import org.jspecify.annotations.NullMarked;
