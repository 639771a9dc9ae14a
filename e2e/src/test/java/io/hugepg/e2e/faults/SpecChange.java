package io.hugepg.e2e.faults;

import io.hugepg.e2e.support.Cluster;

/** What a user does to a cluster just before a fault. */
enum SpecChange {
    NONE,
    BUFFERS,
    CONNECTIONS,
    INSTANCES,
    SWITCHOVER;

    /** Each round has values of its own, so that no change is empty. */
    void apply(Cluster cluster, int round) {
        int scattered = round * 7 % 41;
        switch (this) {
            case NONE -> {}
            case BUFFERS ->
                cluster.patch("postgres: {parameters: {shared_buffers: %dMB}}".formatted(129 + 2 * scattered));
            case CONNECTIONS ->
                cluster.patch("postgres: {parameters: {max_connections: %d}}".formatted(55 + 10 * scattered));
            case INSTANCES ->
                cluster.patch("instances: " + (cluster.get().getSpec().instances() == 2 ? 3 : 2));
            case SWITCHOVER ->
                cluster.annotate("switchover", cluster.replicas().get(0).name() + "@" + round);
        }
    }
}
