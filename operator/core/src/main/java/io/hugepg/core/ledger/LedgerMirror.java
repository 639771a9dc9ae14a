package io.hugepg.core.ledger;

import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.backup.WalArchive;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of the data and nothing else could tell. A copy is kept on each claim, so that it outlives a lost ledger.
 *
 * @param location of the repository that holds the stanza
 * @param restoredFrom the {@link RestoreSource#target()} that made the data
 */
public record LedgerMirror(
        Ledger.Pins pins,
        @Nullable String stanza,
        @Nullable String location,
        @Nullable String restoredFrom) {
    public static LedgerMirror of(Ledger ledger) {
        return new LedgerMirror(
                ledger.pins(),
                ledger.archive().map(WalArchive::stanza).orElse(null),
                ledger.archive()
                        .map(archive -> archive.policy().repository().location())
                        .orElse(null),
                Optional.ofNullable(ledger.declared())
                        .map(AcceptedSpec::origin)
                        .map(RestoreSource::target)
                        .orElse(null));
    }
}
