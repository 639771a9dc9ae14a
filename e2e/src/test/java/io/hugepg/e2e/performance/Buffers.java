package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Segment;

/** The state of an instance's buffer pool, for checking that a comparison is what it claims to be. */
final class Buffers {
    static final long BASE_PAGE = 4096;
    static final long HUGE_PAGE = 2 << 20;

    private Buffers() {}

    static void assertOnPages(LabInstance instance, long pageSize) {
        assertThat(Segment.of(instance).pageSize())
                .as("the page size of %s", instance.name())
                .isEqualTo(pageSize);
    }

    /** Lets {@link #assertCold} look at this instance and its replicas. */
    static void expose(LabInstance primary) {
        primary.sql("create extension pg_buffercache");
    }

    static void assertCold(LabInstance instance) {
        String used = instance.sql(
                "select 100.0 * buffers_used / (buffers_used + buffers_unused) from pg_buffercache_summary()");
        assertThat(Double.parseDouble(used))
                .as("the percentage of buffers in use on %s", instance.name())
                .isLessThan(5);
    }

    /** Restarts Postgres. With autoprewarm off, that leaves a new segment that nothing has touched. */
    static void empty(Cluster cluster, LabInstance instance) {
        assertThat(instance.shell("patronictl restart --force %s %s".formatted(cluster.name(), instance.podName()))
                        .ok())
                .contains("Success");
    }
}
