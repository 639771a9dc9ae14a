package io.hugepg.core.simulation;

import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.spec.ClusterSpec;

/** The objects of one instance's name. Each is null while it does not exist. */
final class Slot {
    final String name;
    Claim claim;
    StatefulSet set;
    Pod pod;

    Slot(String name) {
        this.name = name;
    }

    static final class Claim {
        String uid;
        ClusterSpec.Storage requested;
        Bytes capacity = Bytes.ZERO;
        Bytes used = Bytes.ZERO;
        boolean bound;
        boolean deleting;

        /** The one node that can mount it; null if any can. */
        String node;

        Data data;
    }

    /** A data directory: the capacity in its {@code pg_control}, and how much of the WAL it has. */
    static final class Data {
        Capacity control;
        long received;
        long replayed;
    }

    static final class StatefulSet {
        PodShape template;

        /** The template that its controller has seen, and makes pods from. */
        PodShape observed;

        boolean stopped;
    }

    static final class Pod {
        String uid;
        PodShape shape;
        long created;
        String node;
        boolean unschedulable;
        boolean deleting;

        /** What its Patroni last read. */
        Patronis.Config loaded;

        Patronis.Config missed;

        /** What its Postgres was started with; null while that is down. */
        ClusterWide running;

        ServerState.Failing failure;
        boolean streaming;
        boolean synchronous;
        boolean paused;
        boolean restarting;
    }

    boolean placed() {
        return pod != null && pod.node != null && !pod.deleting;
    }

    boolean runs() {
        return placed() && pod.running != null;
    }

    Data data() {
        return claim == null ? null : claim.data;
    }
}
