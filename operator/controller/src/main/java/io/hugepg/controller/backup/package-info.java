/** Backups: pgBackRest's settings, the primary's archiving status, and the PostgresBackup resources. */
@NullMarked
package io.hugepg.controller.backup;

import org.jspecify.annotations.NullMarked;
