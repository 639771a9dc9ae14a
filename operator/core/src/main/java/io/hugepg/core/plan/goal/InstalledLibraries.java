package io.hugepg.core.plan.goal;

import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.observed.CatalogSurvey;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.settings.Libraries;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.Extensions;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keeps an extension's library loaded after it has left the spec, until no database has it installed. */
final class InstalledLibraries {
    private InstalledLibraries() {}

    /** Brings {@link Ledger.Pins#extensions()} up to date, and returns what that waits for. */
    static Optional<Progress> review(PlanBuilder draft, ClusterSpec spec) {
        AcceptedSpec accepted = draft.ledger().acceptedSpec();
        Optional<String> primary = draft.seen.primary();
        if (accepted == null || primary.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> declared = Extensions.preloaded(accepted.access());
        List<String> loaded = Libraries.split(draft.seen
                .instance(primary.get())
                .pod()
                .orElseThrow()
                .shape()
                .settings()
                .getOrDefault(Libraries.SHARED, ""));
        Map<String, String> kept = new TreeMap<>(draft.ledger().pins().extensions());
        declared.forEach((extension, database) -> {
            if (loaded.contains(extension)) {
                kept.put(extension, database);
            }
        });

        // While the accepted spec declares an extension, it may be installed at any moment.
        Set<String> unwanted = new TreeSet<>(kept.keySet());
        unwanted.removeAll(declared.keySet());
        unwanted.removeAll(
                Extensions.preloaded(spec.accessAndBackups().access()).keySet());
        Optional<CatalogSurvey> dropped = unwanted.isEmpty()
                ? Optional.empty()
                : CatalogSurveys.latest(draft, primary.get(), Map.of())
                        .filter(survey -> survey.failure().isEmpty()
                                && !survey.extensions().containsAll(unwanted));
        dropped.filter(survey -> CatalogSurveys.fresh(draft, survey))
                .ifPresent(survey -> kept.keySet()
                        .removeIf(name ->
                                unwanted.contains(name) && !survey.extensions().contains(name)));
        draft.amend(ledger -> ledger.withPins(ledger.pins().withExtensions(kept)));
        return dropped.map(
                any -> new Progress.Working(Reason.Sizing, "Unloading the library of an extension that was dropped."));
    }
}
