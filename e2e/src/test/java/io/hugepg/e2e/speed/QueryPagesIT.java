package io.hugepg.e2e.speed;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Huge pages outside the buffers, the first touch, and the defaults from a pod's size. */
@Tag("speed")
class QueryPagesIT {
    /** The transparent huge pages of a backend that holds a large hash table, in KiB. */
    private static final String TRANSPARENT = """
            begin;
            set local work_mem = '256MB';
            declare held cursor for select distinct n from generate_series(1, 1000000) as n;
            move 1 in held;
            select substring(pg_read_file('/proc/self/smaps_rollup') from 'AnonHugePages: +(\\d+)');
            """;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void queriesGetHugePagesUntilThatIsTurnedOff() {
        Cluster db = sandbox.cluster("db", """
                storage: {size: 128Gi}
                resources: {requests: {cpu: 100m}, limits: {memory: 2Gi, cpu: 2}}
                postgres: {parameters: {shared_buffers: 256MB, work_mem: 64MB, effective_io_concurrency: 7}}
                """).awaitReady();
        assertThat(db.primary()
                        .shell("cat /sys/kernel/mm/transparent_hugepage/enabled")
                        .ok())
                .as("this test's need")
                .contains("[madvise]");

        awaitInForce(db, true, "64Mi");
        assertThat(Long.parseLong(db.sql(TRANSPARENT))).isGreaterThan(20_000);
        assertThat(db.primary().request("memory")).isEqualTo((2048L + 432) << 20);
        assertThat(db.sql("""
                select string_agg(name || '=' || current_setting(name), ' ' order by name) from pg_settings where name in
                ('effective_cache_size', 'effective_io_concurrency', 'maintenance_io_concurrency', 'maintenance_work_mem', 'max_parallel_workers', 'min_wal_size', 'wal_compression')
                """))
                .isEqualTo(
                        "effective_cache_size=1280MB effective_io_concurrency=7 maintenance_io_concurrency=64 maintenance_work_mem=128MB max_parallel_workers=2 min_wal_size=2GB wal_compression=lz4");

        db.patch("hugePages: {queryMemory: Disabled}").awaitReady();

        awaitInForce(db, false, null);
        assertThat(db.sql(TRANSPARENT)).isEqualTo("0");
        assertThat(db.primary().request("memory")).isEqualTo(2048L << 20);
    }

    @Test
    void theRestOfALargePageServesParallelQueries() {
        Cluster db = sandbox.cluster("db", "storage: {size: 1Gi}\nhugePages: {size: 1Gi}")
                .awaitReady();

        assertThat(db.primary().request("hugepages-1Gi")).isEqualTo(1L << 30);
        assertThat(db.sql("show shared_memory_size")).isEqualTo("1008MB");
        db.sql("create table t as select generate_series(1, 2000000) as n; analyze t");
        // The function runs while the join's shared hash table exists.
        assertThat(db.sql("""
                create function in_dev_shm(int) returns numeric parallel safe language sql as
                $$ select sum((pg_stat_file('/dev/shm/' || name, true)).size) from pg_ls_dir('/dev/shm') as name $$;
                set work_mem = '256MB';
                prepare joined as select max(case when a.n % 500000 = 0 then in_dev_shm(b.n) end) < 8e6 from t a join t b using (n);
                explain (costs off) execute joined;
                execute joined;
                """)).contains("Parallel Hash Join").endsWith("\nt");
    }

    @Test
    void everyPageIsTouchedBeforeAReplicaIsReady() {
        Cluster db = sandbox.cluster(
                        "db", "instances: 2\nstorage: {size: 1Gi}\npostgres: {parameters: {shared_buffers: 512MB}}")
                .awaitReady();
        LabInstance replica = db.replicas().get(0);
        sandbox.kubectl("wait", "--for=condition=Ready", "pod/" + replica.podName())
                .ok();

        String charged = replica.shell(
                        "cat /sys/fs/cgroup/hugetlb.2MB.current 2>/dev/null || cat /sys/fs/cgroup/hugetlb/hugetlb.2MB.usage_in_bytes")
                .ok();

        assertThat(Long.parseLong(charged))
                .isGreaterThanOrEqualTo(Segment.of(replica).size());
    }

    private static void awaitInForce(Cluster db, boolean transparent, @Nullable String parallel) {
        Lab.await("the status")
                .untilAsserted(() -> assertThat(db.status().instances().get(0).queryMemory())
                        .isEqualTo(new PostgresClusterStatus.QueryMemory(transparent, parallel)));
        assertThat(db.sql("show min_dynamic_shared_memory"))
                .isEqualTo(parallel == null ? "0" : parallel.replace("Mi", "MB"));
    }
}
