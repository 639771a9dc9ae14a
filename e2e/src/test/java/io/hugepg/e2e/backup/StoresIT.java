package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.moves.Versions;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Azure, S3 without TLS, old stanzas, and replicas from the repository. */
@Tag("backup")
class StoresIT {
    private static final String SMALL = "storage: {size: 1Gi}\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void azure() {
        String folder = Lab.run("start", "azure").ok();
        sandbox.secret(
                "store",
                Map.of(
                        "AZURE_STORAGE_KEY",
                        Lab.read(folder + "/account-key") + "\n",
                        "ca.crt",
                        Lab.read(folder + "/ca.crt"),
                        "passphrase",
                        Store.PASSPHRASE));
        String repository =
                "{azure: {endpoint: 'https://10.77.0.1:10000/lab/backups', container: backups, credentialsSecret: store, caSecret: store}, encryptionSecret: store, path: %s}"
                        .formatted(sandbox.namespace());

        backUpRestoreAndDrill(
                sandbox.cluster("shop", SMALL + "backup: {repository: %s}".formatted(repository)),
                repository,
                Lab.POSTGRES_IMAGE);
    }

    @Test
    void plainHttpOnceTheImageCanSpeakIt() {
        sandbox.secret("store", Store.start());
        String repository =
                "{s3: {endpoint: 'http://10.77.0.1:8334/backups/', bucket: backups, credentialsSecret: store}, path: %s}"
                        .formatted(sandbox.namespace());
        Cluster shop = sandbox.cluster("shop", SMALL + "backup: {repository: %s}".formatted(repository));
        // Debian 13, which the image of 17 is made from, has pgBackRest 2.55.
        if (Lab.POSTGRES_MAJOR == 17) {
            shop.await("Stalled", "True", "Plain HTTP needs pgBackRest 2.58");
        }
        String image = Versions.eighteen();

        backUpRestoreAndDrill(shop.patch("image: " + image), repository, image);
    }

    @Test
    void anOldStanzaGoesOnceTheNewOneIsProven() {
        String backup = "backup: {repository: %s, retention: {fullBackups: 1}}".formatted(Store.repository(sandbox));
        Cluster shop = Archives.awaitHealthy(sandbox.cluster("shop", SMALL + backup));
        String old = shop.status().backup().stanza();
        shop.patch("backup: null")
                .awaitReady()
                .primary()
                .awaitSql("select pg_read_file('/etc/hugepg/backup/stanza', true) is null", "t");
        Archives.awaitHealthy(shop.patch(backup));

        assertThat(shop.status().backup().oldStanzas()).singleElement().satisfies(listed -> {
            assertThat(listed.name()).isEqualTo(old);
            assertThat(listed.storedBytes()).isGreaterThan(1 << 20);
            assertThat(listed.expires()).isTrue();
        });
        assertThat(shop.primary().shell("pgbackrest repo-ls backup").ok()).contains(old);

        Drills.run(shop);

        Lab.await("the old stanza to go").until(() -> shop.status().backup().oldStanzas() == null);
        assertThat(shop.primary()
                        .shell("pgbackrest repo-ls --recurse | grep -E '[.](zst|info)'")
                        .ok())
                .doesNotContain(old)
                .contains(shop.status().backup().stanza());
    }

    @Test
    void aReplicaComesFromTheRepositoryUnlessThatIsSlowOrDamaged() {
        Cluster shop = Archives.awaitHealthy(sandbox.cluster(
                "shop",
                "storage: {size: 2Gi}\nwalStorage: {size: 2Gi}\nbackup: {repository: %s}"
                        .formatted(Store.repository(sandbox))));
        shop.sql("create table big with (fillfactor = 10) as select generate_series(1, 900000) as id");
        Archives.ask(shop, "big", "Full");
        String label = Archives.await(sandbox, "big", "Completed").backup();
        Writer writer = Writer.start(shop);

        LabInstance second = shop.patch("instances: 2").awaitReady().replicas().get(0);

        assertThat(second.log()).contains("built from the repository");
        assertThat(shop.switchOverTo(second).sql("select count(*) from big")).isEqualTo("900000");
        writer.assertNothingLost();

        // The workers of a restore that is given up as too slow must not write into the next copy.
        LabInstance first = shop.replicas().get(0);
        String workers = "grep -lsaP 'restore:loca[l]' /proc/[0-9]*/cmdline";
        first.background("until kill -STOP $(%s | cut -d/ -f3) 2>/dev/null; do sleep 0.05; done".formatted(workers));
        first.shell("patronictl reinit shop %s --force".formatted(first.podName()))
                .ok();
        Lab.await("the fallback").until(() -> first.log().contains("copying the primary, as the repository is slower"));
        assertThat(first.shell(workers).out()).isEmpty();
        first.awaitSql("select count(*) from big", "900000");

        second.shell("pgbackrest repo-rm --recurse backup/%s/%s/bundle"
                        .formatted(shop.status().backup().stanza(), label))
                .ok();
        shop.patch("instances: 3").awaitReady();
        assertThat(new LabInstance(sandbox, "shop-3").log()).contains("copying the primary, as");
    }

    private void backUpRestoreAndDrill(Cluster shop, String repository, String image) {
        String time = Archives.awaitHealthy(shop)
                .sql(
                        "create table orders as select 1 as id;\nselect pg_sleep(1.1) \\g /dev/null\nselect now();\ninsert into orders values (2)");
        Archives.flush(shop);

        Cluster copy = sandbox.cluster(
                "copy", SMALL + "image: %s\nrestore: {time: '%s', repository: %s}".formatted(image, time, repository));
        shop.patch("backup: {drill: {schedule: never, database: postgres, sql: 'select count(*) = 2 from orders'}}")
                .awaitReady();

        assertThat(Drills.run(shop).message()).endsWith("passed.");
        assertThat(copy.awaitReady().sql("table orders")).isEqualTo("1");
    }
}
