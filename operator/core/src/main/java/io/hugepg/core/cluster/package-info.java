/** A cluster as it is asked for, as it is recorded, and as it is observed. */
@NullMarked
package io.hugepg.core.cluster;

import org.jspecify.annotations.NullMarked;
