/** What is observed: the objects, Patroni and Postgres, as one reconcile sees them. */
@NullMarked
package io.hugepg.core.observed;

import org.jspecify.annotations.NullMarked;
