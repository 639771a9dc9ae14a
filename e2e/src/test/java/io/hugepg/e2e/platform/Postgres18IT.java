package io.hugepg.e2e.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What PostgreSQL 18 changes, on a lab of either version. */
@Tag("platform")
class Postgres18IT {
    /** What every request adds to the segment. */
    private static final long MARGIN = 4 << 20;

    private static final String WORKERS = "select count(*) from pg_stat_activity where backend_type = 'io worker'";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void itsIoWorkersShareTheSizedSegmentAndTheirNumberChangesWithNoRestart() {
        String image = Lab.host("env", "HUGEPG_LAB_POSTGRES=18", "e2e/lab", "variant", "eighteen", "postgresql-18")
                .ok();
        Cluster db = sandbox.cluster("db", "storage: {size: 1Gi}\nhugePages: {size: 2Mi}\nimage: " + image)
                .awaitReady();
        LabInstance primary = db.primary();
        Map<String, String> before = db.incarnations();

        assertThat(db.sql("show data_checksums; show io_method; show huge_pages_status; " + WORKERS)
                        .lines())
                .containsExactly("on", "worker", "on", "3");
        assertThat(primary.request("hugepages-2Mi"))
                .isEqualTo((Long.parseLong(db.sql("show shared_memory_size_in_huge_pages")) << 21) + MARGIN);

        db.patch("postgres: {parameters: {io_workers: 8}}").awaitReady();
        primary.awaitSql(WORKERS, "8");
        db.patch("postgres: {parameters: {io_method: io_uring}}").await("Stalled", "True", "seccomp");
        assertThat(db.incarnations()).isEqualTo(before);
    }
}
