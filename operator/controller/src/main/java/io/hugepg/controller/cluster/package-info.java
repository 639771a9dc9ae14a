/** The PostgresCluster reconciler: observe, plan, execute, report. */
@NullMarked
package io.hugepg.controller.cluster;

import org.jspecify.annotations.NullMarked;
