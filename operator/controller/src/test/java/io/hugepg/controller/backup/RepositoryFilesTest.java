package io.hugepg.controller.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hugepg.controller.kubernetes.StoredSecrets;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.core.access.Access;
import io.hugepg.core.backup.AzureContainer;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.GcsBucket;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.S3Bucket;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.ledger.DatabaseIdentity;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.core.spec.VolumeSettings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepositoryFilesTest {
    private final StoredSecrets secrets = new StoredSecrets();

    @ParameterizedTest
    @CsvSource({"WEB_IDENTITY, web-id", "INSTANCE_PROFILE, auto"})
    void anIdentityNeedsNoKeys(S3Bucket.Keys keys, String type) {
        write(keys, new BackupPolicy.Retention(30, true));

        assertThat(secrets.get("shop-backup", "pgbackrest.conf"))
                .contains("repo1-s3-key-type=" + type, "repo1-retention-full-type=time\nrepo1-retention-full=30")
                .doesNotContain("repo1-s3-key=", "queue-max");
    }

    @Test
    void aKeyOfTwoLinesSetsNoOptionAndTheLastGoodOneStays() {
        secrets.put("keys", "AWS_ACCESS_KEY_ID", " id\n");
        secrets.put("keys", "AWS_SECRET_ACCESS_KEY", "good");
        write(S3Bucket.Keys.SECRET, BackupPolicy.Retention.USUAL);
        secrets.put("keys", "AWS_SECRET_ACCESS_KEY", "bad\narchive-push-queue-max=1");

        write(S3Bucket.Keys.SECRET, BackupPolicy.Retention.USUAL);

        assertThat(secrets.get("shop-backup", "pgbackrest.conf"))
                .contains("repo1-s3-key=id\n", "secret=good\n")
                .doesNotContain("bad");
    }

    /** The names are those of pgBackRest's configuration reference. */
    @Test
    void googleTakesAKeyFileOrTheWorkloadsIdentity() throws Unusable {
        secrets.put("keys", "key.json", "{\"client_email\": \"a\", \"private_key\": \"b\", \"token_uri\": \"c\"}");

        RepositorySettings keyed = settings(null, new GcsBucket("b", "keys"));

        assertThat(keyed.config())
                .contains(
                        "repo1-type=gcs\n",
                        "repo1-gcs-bucket=b\n",
                        "repo1-gcs-key-type=service\n",
                        "repo1-gcs-key=/etc/hugepg/backup/restore-gcs.json\n");
        assertThat(keyed.beside("restore-", Map.of()).get("restore-gcs.json")).contains("private_key");
        assertThat(settings(null, new GcsBucket("b", null)).config())
                .contains("repo1-gcs-key-type=auto\n")
                .doesNotContain("gcs-key=");
        secrets.put("keys", "key.json", "hidden");
        assertThatThrownBy(() -> settings(null, new GcsBucket("b", "keys")))
                .hasMessageContaining("no service account's key")
                .hasMessageNotContaining("hidden");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sv=1&sig=a%3D", "?sv=1&sig=a%3D\n", "https://shop.blob.core.windows.net/backups?sv=1&sig=a%3D"})
    void azureTakesATokenAsThePortalShowsItOrAnIdentity(String token) throws Unusable {
        secrets.put("keys", "AZURE_STORAGE_SAS_TOKEN", token);

        assertThat(settings(new AzureContainer("a", "c", "host", false, "keys", null), null)
                        .config())
                .contains("repo1-azure-key-type=sas\n", "repo1-azure-key=sv=1&sig=a%3D\n");
        assertThat(settings(new AzureContainer("a", "c", "host", false, null, null), null)
                        .config())
                .contains("repo1-azure-key-type=auto\n")
                .doesNotContain("azure-key=");
    }

    private RepositorySettings settings(AzureContainer azure, GcsBucket gcs) throws Unusable {
        return RepositorySettings.of(secrets.read(), new Repository(null, null, "/p", null, azure, gcs), "restore-", 2);
    }

    private void write(S3Bucket.Keys keys, BackupPolicy.Retention retention) {
        Repository repository =
                new Repository(new S3Bucket("b", "host", "r", true, keys, "keys", null), null, "/p", null, null, null);
        WalArchive archive = new WalArchive(
                new BackupPolicy(repository, BackupPolicy.WEEKLY, BackupPolicy.DAILY, retention, 2, false, null),
                "stanza");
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
                                        null,
                                        null))
                                .withDatabase(DatabaseIdentity.UNKNOWN.archivingTo(archive)));
    }
}
