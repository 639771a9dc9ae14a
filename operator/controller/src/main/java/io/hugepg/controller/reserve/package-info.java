/** Carries out what HugePagePools ask for. */
@NullMarked
package io.hugepg.controller.reserve;

import org.jspecify.annotations.NullMarked;
