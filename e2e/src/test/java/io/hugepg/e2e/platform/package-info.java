/** The fields that fit a cluster to a platform and to its applications. */
@NullMarked
package io.hugepg.e2e.platform;

import org.jspecify.annotations.NullMarked;
