/** The operator as a process: leader election and metrics. */
@NullMarked
package io.hugepg.controller.runtime;

import org.jspecify.annotations.NullMarked;
