/** Plans what HugePagePools do to nodes. */
@NullMarked
package io.hugepg.core.reserve;

import org.jspecify.annotations.NullMarked;
