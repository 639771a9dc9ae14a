package io.hugepg.core.plan;

import io.hugepg.core.cluster.Ledger;
import io.hugepg.core.cluster.Spec;
import io.hugepg.core.settings.Libraries;

/** Moves a running cluster to {@link Spec#tunedSettings()} once that restarts nothing that would not restart anyway. */
final class Tuning {
    private Tuning() {}

    /** Whether the settings have changed with that, so that the target is out of date. */
    static boolean adopt(Draft draft, Target target) {
        Ledger.Pins pins = draft.ledger().pins();
        boolean differs = !target.spec().tunedSettings().equals(target.spec().settings());
        if (pins.tuned() || (differs && !rolloutDue(draft, target) && !asksForLibrary(draft, target.spec()))) {
            return false;
        }
        draft.amend(ledger -> ledger.withPins(new Ledger.Pins(pins.image(), pins.major(), pins.pageSize(), true)));
        return differs;
    }

    private static boolean rolloutDue(Draft draft, Target target) {
        return draft.members().stream()
                        .allMatch(name -> draft.member(name).stopped()
                                || draft.member(name).proven() == null)
                || draft.seen.instances().stream()
                        .flatMap(instance -> instance.placed().stream())
                        .anyMatch(pod -> !target.satisfies(target.last(), pod.shape()));
    }

    /** A parameter that is set just now is meant to work. */
    private static boolean asksForLibrary(Draft draft, Spec spec) {
        return draft.ledger().accepted()
                && !draft.config()
                        .reloadable()
                        .keySet()
                        .containsAll(Libraries.idleParameters(spec.settings().parameters()));
    }
}
