package io.hugepg.core.cluster;

import io.hugepg.core.backup.Archive;
import io.hugepg.core.backup.Source;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of the data and nothing else could tell. A copy is kept on each claim, so that it outlives a lost ledger.
 *
 * @param location of the repository that holds the stanza
 * @param restoredFrom the {@link Source#target()} that made the data
 */
public record Provenance(
        Ledger.Pins pins,
        @Nullable String stanza,
        @Nullable String location,
        @Nullable String restoredFrom) {
    public static Provenance of(Ledger ledger) {
        return new Provenance(
                ledger.pins(),
                ledger.archive().map(Archive::stanza).orElse(null),
                ledger.archive()
                        .map(archive -> archive.policy().repository().location())
                        .orElse(null),
                Optional.ofNullable(ledger.declared())
                        .map(Declared::origin)
                        .map(Source::target)
                        .orElse(null));
    }
}
