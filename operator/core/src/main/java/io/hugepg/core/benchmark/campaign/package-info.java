/** Which pool is measured next, on which node, and when its Job has failed. */
@NullMarked
package io.hugepg.core.benchmark.campaign;

import org.jspecify.annotations.NullMarked;
