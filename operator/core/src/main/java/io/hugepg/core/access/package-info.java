/** Roles and databases: what is declared, and the statements that bring a server to it. */
@NullMarked
package io.hugepg.core.access;

import org.jspecify.annotations.NullMarked;
