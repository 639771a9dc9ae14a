/** Backups, restores and adoption. */
@NullMarked
package io.hugepg.e2e.backup;

import org.jspecify.annotations.NullMarked;
