/** Random faults against several clusters, and the guards around the operator. */
@NullMarked
package io.hugepg.e2e.faults;

import org.jspecify.annotations.NullMarked;
