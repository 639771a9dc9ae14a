package io.hugepg.core.plan.goal;

import io.hugepg.core.observed.Instance;
import io.hugepg.core.plan.restore.PendingRestore;
import io.hugepg.core.plan.scaling.NewInstances;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds what makes a spec, though valid for a new cluster, incompatible with this cluster's data. */
public final class DataCompatibility {
    private DataCompatibility() {}

    public static List<Problem> of(PlanBuilder draft, ShapeFactory design) {
        List<Problem> problems = new ArrayList<>();
        int major = draft.ledger().database().major();
        if (major != 0 && major != design.sizing().major() && !NewInstances.blank(draft)) {
            problems.add(new Problem(
                    "spec.image",
                    "It has PostgreSQL " + design.sizing().major() + ", which cannot open this cluster's data from "
                            + major
                            + ". Use an image of " + major + ", or copy the data into a new cluster with pg_dump or"
                            + " logical replication."));
        }
        draft.seen.instances().stream()
                .flatMap(instance -> instance.claim().stream())
                .filter(Instance.Claim::bound)
                .map(claim -> claim.requested().size())
                .max(Comparator.naturalOrder())
                .filter(largest -> largest.exceeds(design.spec().storage().size()))
                .ifPresent(largest -> problems.add(new Problem(
                        "spec.storage.size", "A volume cannot shrink. Set it to at least " + largest + ".")));
        PendingRestore.refusal(draft, design.spec()).ifPresent(problems::add);
        return problems;
    }
}
