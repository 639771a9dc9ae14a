package io.hugepg.core.plan.goal;

import io.hugepg.core.observed.CatalogSurvey;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Asks for surveys of the catalogs, which take too long for a reconcile to wait for. */
final class CatalogSurveys {
    private static final Duration FRESH = Duration.ofSeconds(30);

    private CatalogSurveys() {}

    /** The last survey. Unless that is fresh, another is planned. */
    static Optional<CatalogSurvey> latest(PlanBuilder draft, String primary, Map<String, String> collations) {
        Optional<CatalogSurvey> last = draft.seen.references().surveys().stream()
                .filter(survey -> survey.collations().equals(collations))
                .findFirst();
        if (last.filter(survey -> fresh(draft, survey)).isEmpty()) {
            draft.first(new Step.SurveyCatalogs(primary, collations));
        }
        return last;
    }

    /** An old survey may hold a change back, but only a fresh one lets it go ahead. */
    static boolean fresh(PlanBuilder draft, CatalogSurvey survey) {
        return survey.time().plus(FRESH).isAfter(draft.seen.now());
    }
}
