/** Brings the ledger up to date with what is observed. */
@NullMarked
package io.hugepg.core.plan.ledger;

import org.jspecify.annotations.NullMarked;
