package io.hugepg.core.simulation;

import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.DeletionPolicy;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.spec.ParsedSpec;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Compares what really runs with what the spec says. */
final class EndState {
    private EndState() {}

    static Optional<String> flaw(World world) {
        ClusterSpec spec = ((ParsedSpec.Valid) world.intent).spec();
        Collection<Slot> slots = world.kubernetes.slots.values();
        if (slots.stream()
                        .filter(slot -> slot.set != null || !slot.claim.deleting)
                        .count()
                != spec.instances()) {
            return Optional.of("it has " + world.kubernetes.slots.keySet());
        }
        return slots.stream()
                .filter(slot -> slot.set != null)
                .flatMap(slot -> flaw(world, spec, slot).map(what -> slot.name + " has the wrong " + what).stream())
                .findFirst();
    }

    private static Optional<String> flaw(World world, ClusterSpec spec, Slot slot) {
        if (!world.patronis.serves(slot) || slot.pod.paused || slot.claim.deleting) {
            return Optional.of("state");
        }
        PodShape shape = slot.pod.shape;
        ClusterWide wanted = spec.settings().clusterWide();
        PageSize size = Patronis.pageSize(shape);
        boolean base = size.equals(PageSize.KI_4);
        if (base && spec.pages().policy() == ClusterSpec.Policy.PREFERRED) {
            world.reached.add(Reached.FELL_BACK);
        }
        boolean synchronous = spec.durability() != Durability.ASYNCHRONOUS;
        Map<String, Boolean> checks = Map.of(
                "image", shape.image().equals(spec.image().orElse(spec.defaultImage())),
                "buffers", shape.sharedBuffers().equals(spec.settings().sharedBuffers()),
                "capacity", slot.pod.running.equals(wanted) && shape.sizedFor().equals(wanted.capacity()),
                "work_mem",
                        Objects.equals(
                                slot.pod.loaded.shared().reloadable().get("work_mem"),
                                spec.settings().parameters().get("work_mem")),
                "cpu", shape.footprint().request("cpu") == world.spec.millicores,
                "pages",
                        base
                                ? spec.pages().policy() != ClusterSpec.Policy.REQUIRED
                                : spec.pages().policy() != ClusterSpec.Policy.DISABLED
                                        && spec.pages().size().orElse(size).equals(size),
                "durability", world.patronis.leads(slot) || slot.pod.synchronous == synchronous,
                "volume", slot.claim.capacity.equals(spec.storage().size()),
                "template", slot.set.template.runsAs(shape));
        if (slot.claim.condemned
                || slot.data().restored != (spec.accessAndBackups().restore() != null)) {
            return Optional.of("data");
        }
        if (slot.claim.owned != (world.deletionPolicy == DeletionPolicy.DELETE)) {
            return Optional.of("owner");
        }
        return checks.entrySet().stream()
                .filter(check -> !check.getValue())
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst();
    }
}
