/** Writing to the API server: only what differs, and only what is ours. */
@NullMarked
package io.hugepg.controller.kubernetes;

import org.jspecify.annotations.NullMarked;
