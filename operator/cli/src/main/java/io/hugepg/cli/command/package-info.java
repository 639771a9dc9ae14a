/** What all commands share: flags, the client, output and exit codes. */
@NullMarked
package io.hugepg.cli.command;

import org.jspecify.annotations.NullMarked;
