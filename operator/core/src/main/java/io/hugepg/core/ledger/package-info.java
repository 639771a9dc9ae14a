/** What is stored: the decisions that every manifest is rendered from. */
@NullMarked
package io.hugepg.core.ledger;

import org.jspecify.annotations.NullMarked;
