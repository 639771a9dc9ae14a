package io.hugepg.core.plan.ledger;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.status.Occurrence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Rebuilds a deleted ledger from the claims, StatefulSets and pods. Nothing is rendered from it until a spec has been
 * accepted.
 */
final class LedgerRecovery {
    private LedgerRecovery() {}

    static void recover(PlanBuilder draft) {
        draft.seen
                .mirror()
                .ifPresent(known -> draft.amend(ledger -> ledger.withPins(known.pins())
                        .withDatabase(known.database())
                        .withOperations(known.operations())));
        boolean blank = awaitsFirstData(draft.seen);
        if (blank) {
            draft.amend(ledger -> ledger.withIdentity(new Ledger.Identity(draft.seen.uid(), true, null)));
        }
        List<PodShape> shapes = new ArrayList<>();
        for (Instance instance : draft.seen.instances()) {
            if (draft.ledger().pins().image() == null) {
                // The major version is unknown until Postgres runs, so only the same image is safe.
                instance.template()
                        .ifPresent(shape -> draft.amend(
                                ledger -> ledger.withPins(ledger.pins().withImage(shape.image(), Map.of()))));
            }
            Optional<PodShape> ofPod = instance.pod().map(Instance.Pod::shape);
            instance.template().ifPresent(shapes::add);
            ofPod.ifPresent(shapes::add);
            instance.template().or(() -> ofPod).ifPresent(shape -> {
                // An instance with a volume may have served, so it must not be treated as new.
                PodShape proven =
                        !blank && instance.claim().filter(Instance.Claim::bound).isPresent()
                                ? ofPod.orElse(shape)
                                : null;
                draft.amend(ledger -> ledger.withMember(
                        instance.name(), InstanceRecord.of(shape).withProven(proven)));
                draft.track(changes -> changes.withRestartToken(shape.restartToken()));
            });
        }
        // Every shape was sized for at least the lost ceiling, so the smallest of them is a safe ceiling.
        shapes.stream().map(PodShape::sizedFor).reduce(Capacity::min).ifPresent(ceiling -> {
            draft.amend(ledger -> ledger.withConfig(new PatroniConfig(
                    new ClusterWide(ceiling, "", false),
                    ceiling,
                    Map.of(),
                    List.of(),
                    Durability.SYNCHRONOUS,
                    List.of(),
                    null,
                    null)));
            draft.warn(Occurrence.LedgerRebuilt, "The ledger was missing, and has been rebuilt from the instances.");
        });
    }

    /** Any volume may hold data, unless its own claim says that initdb or a restore was still to come. */
    private static boolean awaitsFirstData(Snapshot seen) {
        return seen.patroni().systemId().isEmpty()
                && seen.instances().stream()
                        .flatMap(instance -> instance.claim().stream())
                        .allMatch(claim -> claim.mirror()
                                .filter(LedgerMirror::mayInitialize)
                                .isPresent());
    }
}
