package io.hugepg.controller.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.controller.kubernetes.StoredSecrets;
import io.hugepg.core.access.Access;
import io.hugepg.core.backup.Archive;
import io.hugepg.core.backup.Policy;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.cluster.Declared;
import io.hugepg.core.cluster.Ledger;
import io.hugepg.core.cluster.Requests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepositoryFilesTest {
    private final StoredSecrets secrets = new StoredSecrets();

    @ParameterizedTest
    @CsvSource({"WEB_IDENTITY, web-id", "INSTANCE_PROFILE, auto"})
    void anIdentityNeedsNoKeys(Repository.Keys keys, String type) {
        write(keys, new Policy.Retention(30, true));

        assertThat(secrets.get("shop-backup", "pgbackrest.conf"))
                .contains("repo1-s3-key-type=" + type, "repo1-retention-full-type=time\nrepo1-retention-full=30")
                .doesNotContain("repo1-s3-key=", "queue-max");
    }

    @Test
    void aKeyOfTwoLinesSetsNoOptionAndTheLastGoodOneStays() {
        secrets.put("keys", "AWS_ACCESS_KEY_ID", " id\n");
        secrets.put("keys", "AWS_SECRET_ACCESS_KEY", "good");
        write(Repository.Keys.SECRET, Policy.Retention.USUAL);
        secrets.put("keys", "AWS_SECRET_ACCESS_KEY", "bad\narchive-push-queue-max=1");

        write(Repository.Keys.SECRET, Policy.Retention.USUAL);

        assertThat(secrets.get("shop-backup", "pgbackrest.conf"))
                .contains("repo1-s3-key=id\n", "secret=good\n")
                .doesNotContain("bad");
    }

    private void write(Repository.Keys keys, Policy.Retention retention) {
        Repository repository =
                new Repository(new Repository.Bucket("b", "host", "r", true, keys, "keys", null), null, "/p", null);
        Archive archive =
                new Archive(new Policy(repository, Policy.WEEKLY, Policy.DAILY, retention, 2, false), "stanza");
        new RepositoryFiles(secrets.read())
                .write(
                        StoredSecrets.NAMES,
                        Ledger.open("uid", false, Requests.NONE)
                                .withDeclared(new Declared(Access.of("shop"), null, null, archive, null)));
    }
}
