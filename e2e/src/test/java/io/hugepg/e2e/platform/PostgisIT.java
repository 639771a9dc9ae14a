package io.hugepg.e2e.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("platform")
class PostgisIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aBuildArgumentAddsAnExtensionThatTheDefaultImageLacks() {
        String postgis = "postgresql-" + Lab.POSTGRES_MAJOR + "-postgis-3";
        String image =
                Lab.run("variant", "postgis", postgis, postgis + "-scripts").ok();

        Cluster db = sandbox.cluster(
                        "db", "storage: {size: 1Gi}\ndatabases: [{name: app, extensions: [postgis]}]\nimage: " + image)
                .awaitReady();

        assertThat(db.sql("\\c app\nselect st_distance('POINT(0 0)'::geometry, 'POINT(3 4)')"))
                .isEqualTo("5");
    }
}
