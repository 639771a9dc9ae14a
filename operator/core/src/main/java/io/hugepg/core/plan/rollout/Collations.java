package io.hugepg.core.plan.rollout;

import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import java.util.Map;

/** Warns when a new image may sort text differently, which makes the indexes on that text wrong. */
final class Collations {
    private Collations() {}

    /** Plans one check for each new image, ahead of every step that would replace a pod. */
    static void checkBeforeRollout(PlanBuilder draft, RolloutTarget target) {
        String image = target.last().request().image();
        Map<String, String> versions = target.last().sizing().collations();
        String checked = "collations of " + image;
        draft.seen
                .primary()
                .filter(primary -> !versions.isEmpty()
                        && !draft.seen
                                .instance(primary)
                                .pod()
                                .orElseThrow()
                                .shape()
                                .image()
                                .equals(image))
                .ifPresent(primary -> {
                    if (!draft.ledger().changes().noted().containsKey(checked)) {
                        draft.first(new Step.CheckCollations(primary, versions));
                    }
                    draft.note(checked, 0);
                });
    }
}
