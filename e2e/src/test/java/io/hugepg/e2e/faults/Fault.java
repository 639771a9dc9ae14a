package io.hugepg.e2e.faults;

import java.util.function.Function;

/** What can go wrong. */
enum Fault {
    KILL_OPERATOR(Reach.PLATFORM, PlatformFaults::killOperatorMidRollout),
    REPLACE_LEADER(Reach.PLATFORM, PlatformFaults::replaceLeader),
    RESTART_API_SERVER(Reach.PLATFORM, victim -> PlatformFaults.restart("apiserver", victim)),
    RESTART_ETCD(Reach.PLATFORM, victim -> PlatformFaults.restart("etcd", victim)),
    CUT_NODE(Reach.PLATFORM, PlatformFaults::cutNode),
    POWER_OFF_NODE(Reach.PLATFORM, victim -> PlatformFaults.restart(victim.node(), victim)),

    FILL_VOLUME(Reach.LASTING, CapacityFaults::fillVolume),
    RIVAL_POD(Reach.LASTING, CapacityFaults::rivalTakesThePages),
    RACE_FOR_POOL(Reach.LASTING, CapacityFaults::raceForTheLastPool),
    DAMAGE_LEDGER(Reach.LASTING, ObjectFaults::damageLedger),
    DELETE_ACCOUNT(Reach.LASTING, ObjectFaults::deleteAccount),

    KILL_POSTGRES(Reach.PASSING, ProcessFaults::killPostgres),
    KILL_PATRONI(Reach.PASSING, ProcessFaults::killPatroni),
    FREEZE_POSTGRES(Reach.PASSING, ProcessFaults::freezePostgres),
    FREEZE_PATRONI(Reach.PASSING, ProcessFaults::freezePatroni),
    DELETE_POD(Reach.PASSING, ObjectFaults::deletePod),
    DELETE_CLAIM(Reach.PASSING, ObjectFaults::deleteClaim),
    DELETE_SECRET(Reach.PASSING, ObjectFaults::deleteSecret),
    DELETE_LEDGER(Reach.PASSING, ObjectFaults::deleteLedger),
    DELETE_OBJECTS(Reach.PASSING, ObjectFaults::deleteObjects),
    EDIT_OBJECTS(Reach.PASSING, ObjectFaults::editObjects),

    KILL_PGBOUNCER(Reach.POOLER, victim -> PoolerFaults.signalPgBouncer(victim, "KILL")),
    FREEZE_PGBOUNCER(Reach.POOLER, victim -> PoolerFaults.signalPgBouncer(victim, "STOP")),
    FREEZE_POOLER(Reach.POOLER, PoolerFaults::freezeTheFirstProcess),
    DELETE_POOLER_POD(Reach.POOLER, PoolerFaults::deletePod),
    DELETE_POOLER_OBJECTS(Reach.POOLER, PoolerFaults::deleteObjects);

    enum Reach {
        /** Touches every cluster. */
        PLATFORM,
        /** Keeps one cluster from being Ready until its cure is run. */
        LASTING,
        /** Hits one cluster, which must get over it alone. */
        PASSING,
        /** Hits the pooler, on top of whatever else hits its cluster. */
        POOLER
    }

    /** Waits until a fault has been felt, and then ends it if it would not end by itself. */
    interface Cure {
        void run();
    }

    final Reach reach;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Victim, Cure> action;

    Fault(Reach reach, Function<Victim, Cure> action) {
        this.reach = reach;
        this.action = action;
    }

    Cure strike(Victim victim) {
        return action.apply(victim);
    }
}
