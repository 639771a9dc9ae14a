/** The labels that the operator writes, and the rules that select by them. */
@NullMarked
package io.hugepg.core.label;

import org.jspecify.annotations.NullMarked;
