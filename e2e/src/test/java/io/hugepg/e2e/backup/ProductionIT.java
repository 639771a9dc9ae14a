package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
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
    void itRunsOnHugePagesWithEveryCommitOnTwoInstancesAndInABackup() {
        Cluster shop = Archives.awaitHealthy(
                sandbox.example("production.yaml", "shop", """
        storage: {size: 1Gi, storageClassName: local}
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
    }
}
