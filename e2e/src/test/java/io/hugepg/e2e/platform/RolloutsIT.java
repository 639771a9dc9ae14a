package io.hugepg.e2e.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Rollouts that depend on a sidecar, or on what a database has installed. */
@Tag("platform")
class RolloutsIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aLibraryOutlastsItsEntryAndASidecarThatIgnoresSigtermDelaysNoRollout() {
        Cluster db = sandbox.cluster("db", """
            storage: {size: 1Gi}
            databases: [{name: app, extensions: [pgaudit]}]
            pod: {sidecars: [{name: deaf, image: "%s", command: [sleep, "600"]}]}
            """.formatted(Lab.POSTGRES_IMAGE)).awaitReady();
        Map<String, String> before = db.incarnations();

        db.patch("{databases: null, postgres: {parameters: {work_mem: 5MB}}}")
                .await("Ready", "True", "pgaudit is no longer declared");
        db.sql("\\c app\ncreate table audited ()");
        assertThat(db.incarnations()).isEqualTo(before);

        db.sql("\\c app\ndrop extension pgaudit");
        db.patch("pod: null").await("Ready", "False");
        Lab.await("the library to go")
                .atMost(Duration.ofMinutes(4))
                .ignoreExceptions()
                .untilAsserted(() ->
                        assertThat(db.sql("show shared_preload_libraries")).isEqualTo("pg_prewarm"));

        assertThat(db.awaitReady().events("SidecarLeftBehind")).hasSize(1);
    }
}
