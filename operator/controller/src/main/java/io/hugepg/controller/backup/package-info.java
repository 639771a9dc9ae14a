/** Backups: pgBackRest's settings, the primary's account of its archiving, and the PostgresBackup resources. */
@NullMarked
package io.hugepg.controller.backup;

import org.jspecify.annotations.NullMarked;
