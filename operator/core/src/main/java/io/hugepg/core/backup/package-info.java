/** Backups and restores: where they go, when one is due, and what pgBackRest's answers mean. */
@NullMarked
package io.hugepg.core.backup;

import org.jspecify.annotations.NullMarked;
