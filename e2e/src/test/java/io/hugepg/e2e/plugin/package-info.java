/** The kubectl plugin, and the packages that users install. */
@NullMarked
package io.hugepg.e2e.plugin;

import org.jspecify.annotations.NullMarked;
