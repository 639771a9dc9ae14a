package io.hugepg.core.simulation;

import io.hugepg.core.ledger.ImportOrder;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.observed.ImportReport;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.UpgradeReport;
import io.hugepg.core.plan.FakePostgres;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Patroni and Postgres in every pod. They know nothing of the operator but the configuration that it has written. */
final class Patronis {
    static final String BROKEN_IMAGE = "postgres:17.broken";

    static final String NEXT_MAJOR = "postgres:18.1";

    /** It passes every check, and its pg_upgrade fails. */
    static final String NEXT_THAT_FAILS = "postgres:18.fails";

    /** It upgrades the data, and its server never starts. */
    static final String NEXT_THAT_NEVER_STARTS = "postgres:18.never";

    static final String FIRST_SYSTEM = "42";

    /** Patroni's cluster-wide configuration. */
    record Config(PatroniConfig shared, String mark) {}

    Config config;
    boolean mayInitialize;

    /** Whether the first data came from a backup. */
    boolean fromBackup;

    boolean initialized;
    boolean accessInPlace;

    /** The database that Patroni accepts. */
    String systemId = FIRST_SYSTEM;

    /** The only instance that may be promoted, if one is named. */
    String successor;

    /** Where the WAL ended when the old version last took writes. */
    long endOfOldVersion;

    ImportOrder importOrder;

    /** The holder of the lock, whose Postgres may be restarting. */
    Slot leader;

    /** The candidate of a switchover that is under way. */
    Slot candidate;

    long secondsSinceRenewal;
    int term;
    long walEnd;

    /** The WAL's records of a primary's capacity, by position. */
    final NavigableMap<Long, Capacity> parameterChanges = new TreeMap<>();

    private final Collection<Slot> slots;
    private final Chance chance;
    private final Trace trace;
    private final Set<Reached> reached;

    Patronis(Kubernetes kubernetes, Chance chance, Trace trace, Set<Reached> reached) {
        this.slots = kubernetes.slots.values();
        this.chance = chance;
        this.trace = trace;
        this.reached = reached;
    }

    void tick() {
        noticeLosses();
        switchOver();
        for (Slot slot : slots) {
            if (slot.placed() && chance.due()) {
                load(slot.pod);
            }
            if (slot.placed() && !slot.runs() && chance.due()) {
                start(slot);
            }
        }
        if (leader == null && chance.due()) {
            elect();
        }
        if (writable()) {
            walEnd++;
            leader.data().received = walEnd;
            leader.data().replayed = walEnd;
            endOfOldVersion = leader.data().major == 17 ? walEnd : endOfOldVersion;
            carryOnImporting();
        }
        slots.stream().filter(slot -> slot.runs() && !leads(slot)).forEach(this::follow);
    }

    /** Replicas have the import's state as soon as they stream. */
    private void carryOnImporting() {
        Slot.Data data = leader.data();
        if (importOrder == null || !chance.due()) {
            return;
        }
        ImportReport.Phase next = switch (data.imported) {
            case Checking -> ImportReport.Phase.Copying;
            case Copying -> ImportReport.Phase.Indexing;
            case Indexing -> ImportReport.Phase.CatchingUp;
            case CatchingUp -> ImportReport.Phase.Following;
            case Following ->
                importOrder.goal() == ImportOrder.Goal.CutOver ? ImportReport.Phase.CuttingOver : data.imported;
            case CuttingOver, Imported -> ImportReport.Phase.Imported;
            case Abandoning, Abandoned -> ImportReport.Phase.Abandoned;
        };
        ImportReport.Phase phase =
                importOrder.goal() == ImportOrder.Goal.Abandon && !next.over() ? ImportReport.Phase.Abandoning : next;
        slots.stream().filter(slot -> slot.data() != null).forEach(slot -> slot.data().imported = phase);
    }

    /** As the init container does, a tick for each step. */
    private void upgrade(Slot slot) {
        Slot.Pod pod = slot.pod;
        Slot.Data data = slot.data();
        if (data == null || data.major != 17) {
            pod.upgrading = false;
        } else if (data.upgraded == null && pod.upgrade.checkpoint() == null) {
            pod.upgrade = new UpgradeReport(data.received - 1, null, null);
        } else if (pod.shape.image().equals(NEXT_THAT_FAILS)) {
            pod.upgrade = new UpgradeReport(null, null, "pg_upgrade failed.");
        } else if (systemId.equals(data.upgraded)) {
            trace.add(slot.name + " puts the upgraded data in place");
            data.systemId = systemId;
            data.major = 18;
            data.upgraded = null;
            data.control = config.shared().clusterWide().capacity();
        } else {
            data.upgraded = Objects.requireNonNullElse(data.upgraded, "7000" + trace.now);
            pod.upgrade = new UpgradeReport(data.received - 1, data.upgraded, null);
        }
    }

    /** The data of another database, or of another version than the image, never starts. */
    private boolean refuses(Slot slot) {
        Slot.Data data = slot.data();
        boolean foreign = data != null
                && (!data.systemId.equals(systemId) || data.major != FakePostgres.major(slot.pod.shape.image()));
        if (data != null && data.major == 17 && FakePostgres.major(slot.pod.shape.image()) == 17) {
            data.upgraded = null;
        }
        return foreign || slot.pod.shape.image().equals(NEXT_THAT_NEVER_STARTS);
    }

    boolean leads(Slot slot) {
        return slot.equals(leader);
    }

    boolean writable() {
        return leader != null && leader.runs();
    }

    boolean serves(Slot slot) {
        return slot.runs() && writable() && (leads(slot) || slot.pod.streaming);
    }

    boolean busy() {
        return candidate != null || slots.stream().anyMatch(slot -> slot.placed() && slot.pod.restarting);
    }

    void crash(Slot slot) {
        stop(slot);
        slot.pod.restarting = false;
        noticeLosses();
    }

    void restart(Slot slot) {
        stop(slot);
        slot.pod.restarting = true;
        noticeLosses();
    }

    /** Ends the lock and the streams of servers that have gone. */
    void noticeLosses() {
        if (leader != null && !(leader.runs() || (leader.placed() && leader.pod.restarting))) {
            leader = null;
            candidate = null;
        }
        for (Slot slot : slots) {
            if (slot.pod != null && !(writable() && slot.runs())) {
                slot.pod.streaming = false;
                slot.pod.synchronous = false;
            }
        }
    }

    /** The capacity of a start as a replica, which is every start but the primary's restart in place. */
    Capacity asReplica(Slot slot, Config from) {
        Capacity configured = from.shared().clusterWide().capacity();
        return slot.data() == null ? configured : configured.max(slot.data().control);
    }

    /** Whether the pod has the memory to map its segment, going by its settings and its request alone. */
    static boolean holds(PodShape shape, Capacity capacity) {
        Bytes segment = FakePostgres.segment(shape.sharedBuffers(), capacity);
        long room = shape.settings().get("huge_pages").equals("on")
                ? shape.footprint().request(pageSize(shape).resourceName())
                : shape.footprint().request("memory") - Bytes.mebi(256).value();
        return segment.value() <= room;
    }

    static PageSize pageSize(PodShape shape) {
        return switch (shape.settings().getOrDefault("huge_page_size", "")) {
            case "2048kB" -> PageSize.MI_2;
            case "1048576kB" -> PageSize.GI_1;
            default -> PageSize.KI_4;
        };
    }

    /** Now and then Patroni takes a change for done that never reached Postgres. */
    private void load(Slot.Pod pod) {
        if (pod.loaded == null || pod.loaded.equals(config) || config.equals(pod.missed)) {
            return;
        }
        if (chance.of(0.1)) {
            pod.missed = config;
        } else {
            pod.loaded = config;
        }
    }

    private void stop(Slot slot) {
        slot.pod.running = null;
        slot.pod.paused = false;
    }

    private void start(Slot slot) {
        Slot.Pod pod = slot.pod;
        if (!pod.restarting) {
            pod.loaded = config;
        }
        if (pod.shape.image().equals(BROKEN_IMAGE)) {
            pod.failure = new ServerState.Failing(ServerState.Fault.OTHER, "patroni: not found");
            return;
        }
        if (!slot.claim.capacity.exceeds(slot.claim.used)) {
            pod.failure = new ServerState.Failing(ServerState.Fault.VOLUME_FULL, "");
            return;
        }
        if (pod.restoring > 0) {
            restore(slot);
            return;
        }
        if (pod.upgrading) {
            upgrade(slot);
            return;
        }
        if (refuses(slot)) {
            pod.failure = new ServerState.Failing(ServerState.Fault.OTHER, "its volume holds another database");
            return;
        }
        if (slot.data() != null && !initialized) {
            initialized = true;
            fromBackup = slot.data().restored;
            leader = slot;
        }
        if (slot.data() == null && !bootstrap(slot)) {
            return;
        }
        if (refuses(slot)) {
            return;
        }
        ClusterWide configured = pod.loaded.shared().clusterWide();
        Capacity capacity = leads(slot) ? configured.capacity() : asReplica(slot, pod.loaded);
        pod.restarting = false;
        if (!holds(pod.shape, capacity)) {
            pod.failure = new ServerState.Failing(
                    ServerState.Fault.PAGES_UNAVAILABLE, "could not map anonymous shared memory");
            noticeLosses();
            return;
        }
        pod.failure = null;
        pod.running = new ClusterWide(capacity, configured.walLevel(), configured.trackCommitTimestamp());
        trace.add(() -> slot.name + " starts on " + Trace.of(capacity));
        if (leads(slot)) {
            promote(slot);
        }
    }

    private void restore(Slot slot) {
        trace.add(slot.name + " restores");
        if (--slot.pod.restoring == 0 && slot.data() == null) {
            slot.claim.data = new Slot.Data();
            slot.data().control = config.shared().clusterWide().capacity();
            slot.data().restored = !initialized || fromBackup;
            slot.data().received = endOfOldVersion;
            slot.data().replayed = endOfOldVersion;
            slot.pod.restored = true;
        }
    }

    /** Copies the primary, or runs initdb. */
    private boolean bootstrap(Slot slot) {
        Slot.Data data = new Slot.Data();
        if (writable()) {
            data.control = leader.data().control;
            data.restored = leader.data().restored;
            data.systemId = leader.data().systemId;
            data.major = leader.data().major;
            data.imported = leader.data().imported;

        } else if (mayInitialize && !initialized) {
            initialized = true;
            leader = slot;
            data.control = config.shared().clusterWide().capacity();
        } else {
            return false;
        }
        data.received = walEnd;
        data.replayed = walEnd;
        slot.claim.data = data;
        return true;
    }

    private void switchOver() {
        if (candidate == null || !chance.due()) {
            return;
        }
        Slot next = candidate;
        candidate = null;
        if (serves(next)) {
            crash(leader);
            takeOver(next);
        }
    }

    /** Only a copy that has every commit may lead. */
    private void elect() {
        List<Slot> fit = slots.stream()
                .filter(slot -> slot.runs()
                        && slot.data().received == walEnd
                        && (successor == null || successor.equals(slot.name)))
                .toList();
        if (!fit.isEmpty()) {
            reached.add(Reached.ELECTION);
            takeOver(chance.among(fit));
        }
    }

    private void takeOver(Slot slot) {
        replay(slot);
        if (slot.pod.paused) {
            trace.add(slot.name + " cannot be promoted while paused, and shuts down");
            stop(slot);
        } else {
            promote(slot);
        }
    }

    private void promote(Slot slot) {
        trace.add(slot.name + " leads");
        slot.claim.condemned = false;
        successor = leads(slot) ? successor : null;
        leader = slot;
        term++;
        slot.pod.streaming = false;
        slot.pod.synchronous = false;
        Slot.Data data = slot.data();
        if (!data.control.equals(slot.pod.running.capacity())) {
            data.control = slot.pod.running.capacity();
            parameterChanges.put(++walEnd, data.control);
        }
        data.received = walEnd;
        data.replayed = walEnd;
    }

    private void follow(Slot slot) {
        Slot.Pod pod = slot.pod;
        if (writable() && !pod.streaming && chance.due()) {
            trace.add(slot.name + " streams");
            pod.streaming = true;
        }
        if (pod.streaming) {
            pod.lagging = Math.max(0, pod.lagging - 1);
            slot.data().hasSlot |= leader.data().hasSlot && (chance.longTick || chance.of(0.3));
            slot.data().received = walEnd;
            if (chance.due()) {
                pod.synchronous = leader.pod.loaded.shared().synchronous();
            }
        }
        if (!pod.paused && chance.due() && chance.due()) {
            replay(slot);
        }
    }

    /** Postgres writes a primary's values into {@code pg_control} first, and pauses if its own are smaller. */
    private void replay(Slot slot) {
        Slot.Data data = slot.data();
        for (Capacity change : parameterChanges
                .subMap(data.replayed, false, data.received, true)
                .values()) {
            data.control = change;
            data.replayed = parameterChanges.higherKey(data.replayed);
            trace.add(() -> slot.name + " replays " + Trace.of(change));
            if (!slot.pod.running.capacity().covers(change)) {
                trace.add(slot.name + " pauses");
                reached.add(Reached.PAUSED_REPLICA);
                slot.pod.paused = true;
                return;
            }
        }
        data.replayed = data.received;
    }
}
