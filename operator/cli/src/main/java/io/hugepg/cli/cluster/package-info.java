/** The commands that show or act on what the operator runs. */
@NullMarked
package io.hugepg.cli.cluster;

import org.jspecify.annotations.NullMarked;
