/** The pooler's manifests, and the operator's connection to its pods. */
@NullMarked
package io.hugepg.controller.pooler;

import org.jspecify.annotations.NullMarked;
