/** What manifests would need, before they are applied: {@code plan} and {@code pool-config}. */
@NullMarked
package io.hugepg.cli.plan;

import org.jspecify.annotations.NullMarked;
