package io.hugepg.core.simulation;

import io.hugepg.core.access.Access;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.Specs;
import io.hugepg.core.plan.operation.Operations;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.DeletionPolicy;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.Progress;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A random life of one cluster: edits and faults, and then calm, in which it must converge. */
final class History {
    private static final List<String> IMAGES = List.of("postgres:17.1", "postgres:17.2");
    private static final List<String> CONNECTIONS = List.of("100", "300", "600");
    private static final List<String> LOCKS = List.of("64", "128");

    private static final RestoreSource BACKUP =
            new RestoreSource(new Repository(null, "backups", "/ns/source", null, null, null), null, null, null, false);

    private final World world;
    private final Chance chance;
    private final Kubernetes kubernetes;
    private int tokens;

    private History(World world) {
        this.world = world;
        this.chance = world.chance;
        this.kubernetes = world.kubernetes;
    }

    /** Throws a {@link Violation}, or returns the world as the history left it. */
    static World play(long seed, Function<Snapshot, Plan> planner) {
        World world = new World(seed, planner);
        try {
            if (seed % 10 == 9) {
                new Moves(world, new History(world)).play();
            } else if (seed % 20 == 8) {
                new StandbyHistory(world, new Moves(world, new History(world))).play();
            } else {
                new History(world).play();
            }
        } catch (RuntimeException e) {
            throw new AssertionError("Seed " + seed + " throws " + e + "\n" + world.trace, e);
        }
        return world;
    }

    private void play() {
        kubernetes.localVolumes = chance.of(0.8);
        boolean restores = chance.of(0.1);
        world.edit(spec -> {
            spec.instances = chance.among(List.of(1, 2, 2, 3, 3));
            spec.image = Optional.of(IMAGES.get(0));
            spec.policy = chance.of(0.7) ? ClusterSpec.Policy.REQUIRED : ClusterSpec.Policy.PREFERRED;
            capacity(spec);
            spec.pooler = Optional.of(PoolerSpec.USUAL).filter(any -> chance.of(0.3));
            if (restores) {
                spec.provisions = new AccessAndBackups(Access.of(Kubernetes.CLUSTER), null, null, null, BACKUP);
            }
        });
        if (restores) {
            followARestore();
        }
        if (chance.of(0.9)) {
            world.converge();
        }
        chance.pace = chance.among(List.of(0.6, 0.85, 0.95));
        world.operator.mortality = chance.among(List.of(0.0, 0.0, 0.1));
        world.operator.longTransaction = chance.of(0.7);
        for (int events = 2 + chance.below(chance.of(0.15) ? 8 : 2); events > 0; events--) {
            if (chance.of(0.55)) {
                edit();
            } else {
                fault();
            }
            for (int ticks = chance.below(chance.of(0.3) ? 16 : 5); ticks > 0; ticks--) {
                world.tick();
                if (world.operator.plan != null && !world.settled()) {
                    rivalTakesFreedRoom();
                    crashBetweenRestarts();
                    strikeAnOperation();
                    interruptARebuild();
                    holdUpASwitchover();
                } else {
                    break;
                }
            }
        }
        if (world.operator.plan != null) {
            // Whatever the state, it can be put into words.
            world.operator.assessment();
            Operations.report(world.operator.seen, world.operator.plan.ledger());
        }
        calm();
        world.converge();
    }

    private void followARestore() {
        for (int ticks = 0; ticks < 30 && !world.patronis.writable(); ticks++) {
            world.tick();
            strikeAnOperation();
            if (chance.of(0.1)) {
                world.trace.add("FAULT every pod is deleted");
                kubernetes.slots.values().forEach(kubernetes::deletePod);
                world.patronis.noticeLosses();
            }
        }
    }

    /** Some phases last a tick or two, so faults at random times would seldom meet them. */
    private void strikeAnOperation() {
        if (world.operation().isPresent() && chance.of(0.25)) {
            if (chance.of(0.5)) {
                loseLedger();
            } else {
                world.operator.die(chance.below(20));
            }
        }
    }

    private void interruptARebuild() {
        if (under("Rebuild") && chance.of(0.15)) {
            annotate();
        }
    }

    private boolean under(String kind) {
        return world.operation().filter(state -> state.kind().equals(kind)).isPresent();
    }

    private void holdUpASwitchover() {
        if (!under("Switchover") || !chance.of(0.3)) {
            return;
        }
        if (world.patronis.writable() && chance.of(0.5)) {
            world.trace.add("a user makes a slot");
            world.patronis.leader.data().hasSlot = true;
        } else {
            world.trace.add("the replicas fall behind");
            kubernetes.slots.values().stream()
                    .filter(Slot::runs)
                    .forEach(slot -> slot.pod.lagging = 2 + chance.below(4));
        }
    }

    private void calm() {
        world.trace.add("CALM");
        chance.pace = Math.max(chance.pace, 0.9);
        world.operator.mortality = 0;
        world.mode = RunMode.RUNNING;
        kubernetes.nodes.values().forEach(Node::makeRoom);
        world.edit(this::correct);
    }

    private void correct(Specs spec) {
        spec.parameters.remove("work_men");
        spec.parameters.remove("huge_pages");
        spec.parameters.replace("shared_buffers", "20GB", "256MB");
        spec.image = spec.image.filter(IMAGES::contains).or(() -> Optional.of(chance.among(IMAGES)));
    }

    private void capacity(Specs spec) {
        spec.parameters.put("max_connections", chance.among(CONNECTIONS));
        spec.parameters.put("max_locks_per_transaction", chance.among(LOCKS));
    }

    private void edit() {
        if (world.operator.plan != null && world.operator.plan.progress() instanceof Progress.Working) {
            world.reached.add(Reached.EDIT_DURING_ROLLOUT);
        }
        switch (chance.below(24)) {
            case 0, 1 -> set("shared_buffers", "128MB", "256MB", "512MB", "512MB", "20GB");
            case 2, 3, 4, 5 -> world.edit(this::capacity);
            case 6 -> set("wal_level", "replica", "logical");
            case 7 -> set("work_mem", "8MB", "16MB");
            case 8 ->
                world.edit(spec -> spec.size = chance.among(
                        List.of(Optional.empty(), Optional.of(PageSize.MI_2), Optional.of(PageSize.GI_1))));
            case 9 -> world.edit(spec -> spec.policy = chance.among(List.of(ClusterSpec.Policy.values())));
            case 10 -> world.edit(spec -> spec.millicores = chance.among(List.of(250L, 500L, 2000L)));
            case 11 -> world.edit(spec -> spec.image = Optional.of(chance.among(IMAGES)));
            case 12 -> world.edit(spec -> spec.image = Optional.of(Patronis.BROKEN_IMAGE));
            case 13 -> refusedEdit();
            case 14 -> world.edit(this::correct);
            case 15, 16 -> world.edit(spec -> spec.instances = 1 + chance.below(4));
            case 17 -> world.edit(spec -> spec.durability = chance.among(List.of(Durability.values())));
            case 18 ->
                world.edit(spec -> spec.storage =
                        new ClusterSpec.Storage(spec.storage.size().times(2), ""));
            case 19 -> pause();
            case 20 -> {
                world.deletionPolicy = chance.among(List.of(DeletionPolicy.values()));
                world.trace.add("POLICY " + world.deletionPolicy);
            }
            default -> annotate();
        }
    }

    private void set(String parameter, String... values) {
        world.edit(spec -> spec.parameters.put(parameter, chance.among(List.of(values))));
    }

    private void refusedEdit() {
        if (world.patronis.initialized && chance.of(0.3)) {
            world.edit(spec -> spec.image = Optional.of("postgres:18.1"));
        } else {
            set(chance.among(List.of("work_men", "huge_pages")), "on");
        }
    }

    private void pause() {
        world.mode = world.mode != RunMode.RUNNING
                ? RunMode.RUNNING
                : chance.of(0.8) ? RunMode.HIBERNATING : RunMode.SUSPENDED;
        world.trace.add("MODE " + world.mode);
    }

    private void annotate() {
        String token = "t" + ++tokens;
        String instance = Kubernetes.CLUSTER + "-" + (1 + chance.below(3)) + "@" + token;
        world.requests = switch (chance.below(4)) {
            case 0 -> world.requests.withRestart(token);
            case 1 -> world.requests.withSwitchover(instance);
            default -> world.requests.withRebuild(instance);
        };
        world.trace.add("ANNOTATE " + world.requests);
    }

    void fault() {
        Node node = chance.among(List.copyOf(kubernetes.nodes.values()));
        List<Slot> placed =
                kubernetes.slots.values().stream().filter(Slot::placed).toList();
        switch (chance.below(placed.isEmpty() ? 6 : 11)) {
            case 0, 1 -> squeeze(node);
            case 2 -> {
                node.cordoned = !node.cordoned;
                world.trace.add("FAULT " + node.name + " cordoned: " + node.cordoned);
            }
            case 3 -> deleteNode(node);
            case 4 -> world.operator.die(chance.below(90));
            case 5 -> {
                world.trace.add("ROOM on every node");
                kubernetes.nodes.values().forEach(Node::makeRoom);
            }
            case 10 -> loseLedger();
            case 6, 7 -> {
                Slot slot = chance.among(placed);
                world.trace.add("FAULT Postgres crashes in " + slot.name);
                world.patronis.crash(slot);
            }
            default -> {
                Slot slot = chance.among(placed);
                world.trace.add("FAULT the pod of " + slot.name + " is deleted");
                kubernetes.deletePod(slot);
            }
        }
        world.patronis.noticeLosses();
    }

    /** Without a ledger, the claim of an instance that was being scaled away is kept, as nothing says that it may go. */
    void loseLedger() {
        if (world.operator
                .ledger
                .filter(ledger -> ledger.changes().leaving().isEmpty())
                .isPresent()) {
            world.trace.add("FAULT the ledger is deleted");
            world.reached.add(Reached.LEDGER_LOST);
            world.noteFault("the ledger is lost");
            world.operator.ledger = Optional.empty();
        }
    }

    /** Shrinks a node to about what its pods take, or to less. */
    private void squeeze(Node node) {
        boolean cpu = chance.of(0.25);
        String resource = cpu ? "cpu" : Node.PAGES;
        long slack = chance.among(List.of(-1L, 0L, 0L, 1L, 3L))
                * (cpu ? 250 : Bytes.mebi(32).value());
        long left = Math.max(0, node.allocatable.get(resource) - kubernetes.free(node, resource, null) + slack);
        node.allocatable.put(resource, left);
        world.trace.add("FAULT " + node.name + " has " + resource + " " + (cpu ? left : new Bytes(left)));
    }

    private void rivalTakesFreedRoom() {
        for (Slot slot : kubernetes.slots.values()) {
            Node home = slot.pod == null || !slot.pod.deleting ? null : kubernetes.nodes.get(slot.pod.node);
            if (home != null && chance.of(0.15)) {
                // It leaves either nothing, or just what the old pod had.
                long taken = Math.max(0, kubernetes.free(home, Node.PAGES, chance.of(0.3) ? slot : null));
                home.rivals.merge(Node.PAGES, taken, Long::sum);
                world.trace.add("FAULT a rival takes " + new Bytes(taken) + " of pages on " + home.name);
            }
        }
    }

    /** The worst moment to lose the primary is while the instances run on different settings. */
    private void crashBetweenRestarts() {
        Patronis patronis = world.patronis;
        if (patronis.writable()
                && kubernetes.slots.values().stream()
                        .anyMatch(slot -> slot.runs() && !slot.pod.running.equals(patronis.leader.pod.running))
                && chance.of(0.2)) {
            world.trace.add("FAULT Postgres crashes in " + patronis.leader.name);
            patronis.crash(patronis.leader);
        }
    }

    /** No operator could survive the loss of the only current copy, so a node that holds one is spared. */
    private void deleteNode(Node node) {
        boolean survivable = kubernetes.slots.values().stream()
                .anyMatch(slot -> world.patronis.serves(slot)
                        && !node.name.equals(slot.pod.node)
                        && slot.set != null
                        && !slot.set.stopped
                        && !slot.claim.deleting);
        if (survivable) {
            world.trace.add("FAULT Node " + node.name + " is deleted");
            world.reached.add(Reached.NODE_DELETED);
            kubernetes.deleteNode(node.name);
        }
    }
}
