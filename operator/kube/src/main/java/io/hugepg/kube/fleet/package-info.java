/** A compact, watched copy of the nodes, pods and quotas that placement depends on. */
@NullMarked
package io.hugepg.kube.fleet;

import org.jspecify.annotations.NullMarked;
