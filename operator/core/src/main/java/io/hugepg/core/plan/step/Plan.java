package io.hugepg.core.plan.step;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.status.Progress;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of planning one reconcile.
 *
 * @param ledger the ledger after the steps have run
 * @param goal empty until Postgres has accepted and sized the spec
 * @param wants the pages that HugePagePools are to provide or keep
 */
public record Plan(List<Step> steps, Ledger ledger, Progress progress, Optional<Goal> goal, List<PageWant> wants) {
    /**
     * What the spec resolves to.
     *
     * @param shape an instance's shape, on huge pages unless they are disabled
     * @param fit whether all pods that have yet to be placed fit in that shape
     * @param misplaced says which instance runs on a node that the kernel policy no longer admits
     */
    public record Goal(PodShape shape, Fit fit, Optional<String> misplaced) {}
}
