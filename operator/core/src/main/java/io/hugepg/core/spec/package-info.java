/** What is wanted: the parsed spec, and the annotations that ask for an action. */
@NullMarked
package io.hugepg.core.spec;

import org.jspecify.annotations.NullMarked;
