package io.hugepg.kube.cluster;

import io.hugepg.api.Backups;
import io.hugepg.api.DeclaredImport;
import io.hugepg.api.DeclaredStandby;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.access.Access;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.spec.ImportSource;
import io.hugepg.core.spec.MajorUpgrade;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Parses {@code spec.import}, {@code spec.upgrade} and {@code spec.standby}. */
final class MovesReader {
    private MovesReader() {}

    static Optional<ImportSource> source(Names names, PostgresClusterSpec spec, Consumer<Problem> problems) {
        if (spec.imported() != null && spec.restore() != null) {
            problems.accept(new Problem(
                    "spec.import", "A cluster starts from either spec.import or spec.restore. Remove one."));
        }
        return Optional.ofNullable(spec.imported())
                .map(given -> ImportSource.read(
                        names.cluster(),
                        given.sourceSecret(),
                        Objects.requireNonNullElse(given.databases(), List.of()),
                        given.mode() != DeclaredImport.Mode.Offline,
                        problems));
    }

    static Optional<MajorUpgrade> upgrade(PostgresClusterSpec spec, Consumer<Problem> problems) {
        return Optional.ofNullable(spec.upgrade())
                .map(given -> MajorUpgrade.read(given.toMajor(), given.keepRollbackFor(), problems));
    }

    static Optional<StandbySource> standby(
            Names names, PostgresClusterSpec spec, Resources resources, Consumer<Problem> problems) {
        DeclaredStandby given = spec.standby();
        if (given == null) {
            return Optional.empty();
        }
        if (spec.imported() != null || spec.restore() != null) {
            problems.accept(new Problem(
                    "spec.standby",
                    "A standby takes its data from its source. Remove spec."
                            + (spec.restore() == null ? "import." : "restore.")));
        }
        String secret =
                given.sourceSecret() == null ? null : given.sourceSecret().strip();
        if (Access.secretOf(names.cluster(), Access.APP).equals(secret)) {
            problems.accept(new Problem(
                    "spec.standby.sourceSecret", "That is this cluster's own Secret. Give the source's another name."));
        }
        return Optional.of(new StandbySource(
                given.repository() == null
                        ? null
                        : RepositoryReader.read(names, "spec.standby.repository", given.repository(), problems),
                ForeignSecrets.check(names, "spec.standby.sourceSecret", secret, problems),
                Optional.ofNullable(spec.backup()).map(Backups::processes).orElse(BackupPolicy.processesFor(resources)),
                null));
    }
}
