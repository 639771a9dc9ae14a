/** Node inspection: probe pods, HugePageNodes and node labels. */
@NullMarked
package io.hugepg.controller.node;

import org.jspecify.annotations.NullMarked;
