package io.hugepg.core.ledger;

import io.hugepg.core.backup.RestoreSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of the ledger that cannot be rebuilt from other objects. Each claim carries a copy in case the ledger is
 * lost.
 *
 * @param restoredFrom the {@link RestoreSource#target()} that the data was restored from
 */
public record LedgerMirror(
        Ledger.Pins pins,
        DatabaseIdentity database,
        boolean mayInitialize,
        OperationStack operations,
        @Nullable String restoredFrom) {
    public static LedgerMirror of(Ledger ledger) {
        return new LedgerMirror(
                ledger.pins(),
                ledger.database(),
                ledger.identity().mayInitialize(),
                ledger.operations(),
                Optional.ofNullable(ledger.acceptedSpec())
                        .map(AcceptedSpec::origin)
                        .map(RestoreSource::target)
                        .orElse(null));
    }
}
