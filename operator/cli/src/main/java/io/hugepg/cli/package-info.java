/** The kubectl plugin: its entry point, and what its commands share. */
@NullMarked
package io.hugepg.cli;

import org.jspecify.annotations.NullMarked;
