/** What a node offers: probe reports, page pools, drift, labels, and when to probe. */
@NullMarked
package io.hugepg.core.node;

import org.jspecify.annotations.NullMarked;
