package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manifest of the production checklist, at the lab's size and with the lab's store. */
@Tag("backup")
class ProductionIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void itRunsOnHugePagesAndAVectorIndexAnswersTheSameAfterAFailoverAndAResize() {
        Cluster shop = Archives.awaitHealthy(
                sandbox.example("production.yaml", "shop", """
        storage: {size: 1Gi, storageClassName: local}
        walStorage: {size: 1Gi, storageClassName: local}
        resources: {requests: {cpu: 200m, memory: 512Mi}, limits: {memory: 512Mi}}
        postgres: {parameters: {shared_buffers: 128MB}}
        backup: {repository: %s}
        """.formatted(Store.repository(sandbox))));

        shop.await("HugePagesActive", "True");
        shop.await("Redundant", "True");
        assertThat(shop.instances()).hasSize(3);
        assertThat(sandbox.client("shop-role-orders")
                        .shell(
                                "psql \"$(<uri)\" -XAtc 'select current_database(), count(*) > 0 from pg_stat_statements'")
                        .ok())
                .isEqualTo("orders|t");

        shop.sql("""
                \\c orders
                create table items as select id, array[sin(id), cos(id * 7), sin(id * 13)]::vector(3) as at from generate_series(1, 3000) as id;
                create index on items using hnsw (at vector_l2_ops);
                """);
        String nearest = "select id from items order by at <-> '[0.1,0.2,0.3]' limit 20";
        String before = shop.sql("\\c orders\n" + nearest);
        assertThat(shop.sql("\\c orders\nexplain " + nearest)).contains("Index Scan");

        LabInstance first = shop.primary();
        first.shell("kill -9 $(head -n 1 $PGDATA/postmaster.pid)").ok();
        Lab.await("a failover")
                .until(() -> shop.status().primary() != null
                        && !first.name().equals(shop.status().primary()));
        shop.awaitReady()
                .patch("postgres: {parameters: {shared_buffers: 192MB}}")
                .awaitReady();

        assertThat(shop.instances())
                .allSatisfy(instance -> assertThat(instance.sql("\\c orders\nshow shared_buffers; " + nearest))
                        .isEqualTo("192MB\n" + before));
    }
}
