/** The configuration with which each platform reserves huge pages on a pool of nodes. */
@NullMarked
package io.hugepg.core.pool;

import org.jspecify.annotations.NullMarked;
