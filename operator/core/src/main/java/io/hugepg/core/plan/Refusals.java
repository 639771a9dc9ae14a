package io.hugepg.core.plan;

import io.hugepg.core.cluster.Instance;
import io.hugepg.core.settings.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What is a valid spec for a new cluster, but not for the data that this one has. */
final class Refusals {
    private Refusals() {}

    static List<Problem> of(Draft draft, Design design) {
        List<Problem> problems = new ArrayList<>();
        int major = draft.ledger().pins().major();
        if (major != 0 && major != design.sizing().major() && !Provisioning.blank(draft)) {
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
        Restores.refusal(draft, design.spec()).ifPresent(problems::add);
        return problems;
    }
}
