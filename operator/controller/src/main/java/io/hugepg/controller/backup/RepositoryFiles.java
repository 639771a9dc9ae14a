package io.hugepg.controller.backup;

import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.text.Digest;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a cluster's pods need to reach their repositories. It holds keys, so it goes into a Secret. */
public final class RepositoryFiles {
    static final String REVISION = "revision";
    static final String STANZA = "stanza";

    private static final String RESTORE = "restore-";

    /**
     * The long timeouts let a backup wait for its first checkpoint and its last WAL file. WAL gets the fastest
     * compression, because Postgres waits for it.
     */
    private static final String WRITING = """
      compress-type=zst
      repo1-bundle=y
      repo1-block=y
      start-fast=y
      archive-mode-check=n
      repo1-retention-full-type=%s
      repo1-retention-full=%d
      [global:archive-push]
            archive-async=y
            compress-level=1

            [global:backup]
            archive-timeout=86400
            db-timeout=86400
            protocol-timeout=90000

            [%s]
            pg1-path=%s
      pg1-socket-path=%s
      pg1-user=postgres
      """;

    private final Secrets secrets;

    public RepositoryFiles(Secrets secrets) {
        this.secrets = secrets;
    }

    /** Writes the Secret. While a user's Secret is unusable, the files that depend on it stay as they were. */
    public Secrets.Change write(Names names, Ledger ledger) {
        Map<String, String> files = new HashMap<>(ImportFiles.of(secrets, ledger));
        files.putAll(StandbyFiles.of(secrets, ledger));
        try {
            files.putAll(writing(ledger.archive()));
            files.putAll(
                    restoring(ledger.restoring(), ledger.archive().map(WalArchive::policy), ledger.restoreProcesses()));
        } catch (Unusable reportedElsewhere) {
            // The files collected so far are still written.
        }
        return secrets.write(names.backupSecret(), files);
    }

    /** Tells {@code restore.py} to restore this backup, and no more WAL than makes it whole. */
    public static String orderFor(String stanza, String label) {
        return Json.write(new Order(stanza, label, null, label, false, false));
    }

    public void check(Repository repository) throws Unusable {
        RepositorySettings.of(secrets, repository, "", BackupPolicy.USUAL_PROCESSES);
    }

    private Map<String, String> writing(Optional<WalArchive> found) throws Unusable {
        if (found.isEmpty()) {
            return RepositorySettings.NONE.beside("", Map.of(PodPaths.BACKUP_CONFIG, "", STANZA, "", REVISION, ""));
        }
        WalArchive archive = found.get();
        BackupPolicy policy = archive.policy();
        RepositorySettings settings = RepositorySettings.of(secrets, policy.repository(), "", policy.processes());
        String config = settings.config()
                + WRITING.formatted(
                        policy.retention().inDays() ? "time" : "count",
                        policy.retention().amount(),
                        archive.stanza(),
                        PodPaths.DATA,
                        PodPaths.SOCKETS);
        return settings.beside(
                "",
                Map.of(
                        PodPaths.BACKUP_CONFIG,
                        config,
                        STANZA,
                        archive.stanza(),
                        REVISION,
                        Digest.of(config + settings.authority() + settings.serviceKey())));
    }

    private Map<String, String> restoring(Optional<RestoreSource> found, Optional<BackupPolicy> own, int processes)
            throws Unusable {
        if (found.isEmpty()) {
            return RepositorySettings.NONE.beside(RESTORE, Map.of("restore.conf", "", "restore.json", ""));
        }
        RestoreSource source = found.get();
        RepositorySettings settings = RepositorySettings.of(secrets, source.repository(), RESTORE, processes);
        return settings.beside(
                RESTORE,
                Map.of(
                        "restore.conf",
                        settings.config(),
                        "restore.json",
                        Json.write(new Order(
                                source.stanza(),
                                source.backup(),
                                source.time(),
                                source.target(),
                                source.found(),
                                !source.found()
                                        && own.filter(policy -> !policy.startEmpty())
                                                .isPresent()))));
    }

    /** What {@code restore.py} is to do. */
    record Order(
            @Nullable String stanza,
            @Nullable String backup,
            @Nullable String time,
            String target,
            boolean found,
            boolean checkOwnRepository) {}
}
