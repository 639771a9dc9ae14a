/** Digests and excerpts of text that goes into names, statuses and Events. */
@NullMarked
package io.hugepg.core.text;

import org.jspecify.annotations.NullMarked;
