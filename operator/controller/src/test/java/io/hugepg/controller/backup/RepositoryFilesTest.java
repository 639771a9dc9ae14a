package io.hugepg.controller.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.controller.kubernetes.StoredSecrets;
import io.hugepg.core.access.Access;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.ledger.DatabaseIdentity;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.core.spec.VolumeSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepositoryFilesTest {
    private final StoredSecrets secrets = new StoredSecrets();

    @ParameterizedTest
    @CsvSource({"WEB_IDENTITY, web-id", "INSTANCE_PROFILE, auto"})
    void anIdentityNeedsNoKeys(Repository.Keys keys, String type) {
        write(keys, new BackupPolicy.Retention(30, true));

        assertThat(secrets.get("shop-backup", "pgbackrest.conf"))
                .contains("repo1-s3-key-type=" + type, "repo1-retention-full-type=time\nrepo1-retention-full=30")
                .doesNotContain("repo1-s3-key=", "queue-max");
    }

    @Test
    void aKeyOfTwoLinesSetsNoOptionAndTheLastGoodOneStays() {
        secrets.put("keys", "AWS_ACCESS_KEY_ID", " id\n");
        secrets.put("keys", "AWS_SECRET_ACCESS_KEY", "good");
        write(Repository.Keys.SECRET, BackupPolicy.Retention.USUAL);
        secrets.put("keys", "AWS_SECRET_ACCESS_KEY", "bad\narchive-push-queue-max=1");

        write(Repository.Keys.SECRET, BackupPolicy.Retention.USUAL);

        assertThat(secrets.get("shop-backup", "pgbackrest.conf"))
                .contains("repo1-s3-key=id\n", "secret=good\n")
                .doesNotContain("bad");
    }

    private void write(Repository.Keys keys, BackupPolicy.Retention retention) {
        Repository repository =
                new Repository(new Repository.Bucket("b", "host", "r", true, keys, "keys", null), null, "/p", null);
        WalArchive archive = new WalArchive(
                new BackupPolicy(repository, BackupPolicy.WEEKLY, BackupPolicy.DAILY, retention, 2, false), "stanza");
        new RepositoryFiles(secrets.read())
                .write(
                        StoredSecrets.NAMES,
                        Ledger.open("uid", false, ActionAnnotations.NONE)
                                .withAcceptedSpec(new AcceptedSpec(
                                        Access.of("shop"),
                                        null,
                                        null,
                                        archive.policy(),
                                        null,
                                        PlatformSettings.USUAL,
                                        VolumeSettings.USUAL,
                                        null,
                                        null))
                                .withDatabase(DatabaseIdentity.UNKNOWN.archivingTo(archive)));
    }
}
