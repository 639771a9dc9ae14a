/** PgBouncer: its settings, its share of the connections, and who may sign in through it. */
@NullMarked
package io.hugepg.core.pooler;

import org.jspecify.annotations.NullMarked;
