/** Judging the huge pages of any Postgres, whoever runs it, and naming the change in that product's own fields. */
@NullMarked
package io.hugepg.core.audit;

import org.jspecify.annotations.NullMarked;
