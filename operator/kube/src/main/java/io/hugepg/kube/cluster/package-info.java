/** Reads a cluster's spec, ledger and instances. */
@NullMarked
package io.hugepg.kube.cluster;

import org.jspecify.annotations.NullMarked;
