package io.hugepg.e2e.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("platform")
class CollationIT {
    private static final String OTHER_IMAGE = "localhost/hugepg/postgres:newer";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    /** The lab has one image of each major version, so the catalog is made to say that older libraries built the indexes. */
    @Test
    void theIndexesThatANewImageSortsDifferentlyAreNamedAndHoldItsRollout() {
        Lab.run("ctr", "node1", "images", "tag", "--force", Lab.POSTGRES_IMAGE, OTHER_IMAGE)
                .ok();
        Cluster db = sandbox.cluster("db", """
                storage: {size: 1Gi}
                scheduling: {nodeSelector: {kubernetes.io/hostname: node1}}
                databases: [{name: app, locale: en_US.UTF-8}]
                """).awaitReady();
        Map<String, String> before = db.incarnations();
        db.sql("""
                \\c app
                create table t (n int unique, plain text unique, bytes text collate "C" unique,
                    german text collate "de-x-icu" unique, french text collate "fr-x-icu" unique);
                update pg_database set datcollversion = '2.17' where datname = 'app';
                update pg_collation set collversion = '58.0' where collname = 'de-x-icu';
                """);

        String held = db.patch("image: " + OTHER_IMAGE)
                .await("Stalled", "True", "CollationChanged")
                .message();

        assertThat(held).contains(": public.t_german_key in app, public.t_plain_key in app. To go ahead");
        assertThat(db.incarnations()).isEqualTo(before);
        db.annotate("restart", "reindex-planned").await("Stalled", "False");
        db.awaitReady();
        assertThat(db.primary().pod().getSpec().getContainers().get(0).getImage())
                .isEqualTo(OTHER_IMAGE);
    }
}
