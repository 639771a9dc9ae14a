package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The same manifest, applied when only the repository is left. */
@Tag("backup")
class ReturnIT {
    private static final String ONE = "storage: {size: 1Gi}\ndeletionPolicy: Delete\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void theDatabaseComesBackAfterEachDisasterAndNeverFromUnderOneThatRuns() {
        String spec = ONE + "backup: {repository: " + Store.repository(sandbox) + "}\n";
        Cluster db = Archives.awaitHealthy(sandbox.cluster("db", spec));
        db.sql("create table orders as select 1 as id");
        Archives.flush(db);
        String firstStanza = db.status().backup().stanza();

        Cluster rival = sandbox.cluster("rival", spec);
        rival.await("Stalled", "True", "still running");
        rival.delete();

        db.delete();
        try {
            Lab.run("stop", "s3").ok();
            sandbox.cluster("db", spec);
            Lab.await("the store to be missed")
                    .atMost(Duration.ofMinutes(4))
                    .until(() -> db.condition("Ready").toString().contains("does not answer"));
        } finally {
            Store.start();
        }
        assertThat(Archives.awaitHealthy(db).sql("insert into orders values (2); select count(*) from orders"))
                .isEqualTo("2");
        assertThat(db.events("Restored")).singleElement().asString().contains(firstStanza);
        Archives.flush(db);

        db.delete();
        sandbox.cluster(
                        "db",
                        spec + "restore: {stanza: " + firstStanza + ", repository: " + Store.repository(sandbox) + "}")
                .await("Stalled", "True", "an older state");
        db.patch("restore: null").await("Ready", "False", "its restore is waiting");
        assertThat(db.awaitReady().sql("select count(*) from orders")).isEqualTo("2");

        Cluster other = Archives.awaitHealthy(
                sandbox.cluster("other", spec.replace("backup: {", "backup: {whenFound: StartEmpty, ")));
        assertThat(other.sql("select to_regclass('orders') is null")).isEqualTo("t");
        sandbox.cluster("third", spec).await("Stalled", "True", "more than one database");
    }
}
