/** Postgres parameters: what the user may set, and where each one lives. */
@NullMarked
package io.hugepg.core.settings;

import org.jspecify.annotations.NullMarked;
