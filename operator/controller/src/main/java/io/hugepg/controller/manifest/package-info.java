/** Renders a cluster's objects from its ledger, with no I/O. */
@NullMarked
package io.hugepg.controller.manifest;

import org.jspecify.annotations.NullMarked;
