package io.hugepg.core.drill;

import io.hugepg.core.backup.DrillPolicy;
import io.hugepg.core.backup.Schedule;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.text.Excerpt;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans a cluster's drills. A Job is removed only once the status has its outcome, so the operator may die at any point. */
public final class DrillPlanner {
    /** A pending claim counts against the quota, which the instances may need. */
    static final Duration WAITS_FOR_ROOM = Duration.ofMinutes(15);

    /** Each attempt may download the whole backup. */
    private static final Duration RETRY = Duration.ofHours(6);

    private DrillPlanner() {}

    /**
     * What a reconcile knows.
     *
     * @param backedUp whether the stanza has a backup
     * @param backingUp whether a backup is under way, whose end may remove the one that a drill would read
     * @param request the value of the annotation, which may be empty
     */
    public record Facts(
            Optional<WalArchive> archive,
            boolean backedUp,
            RunMode mode,
            String request,
            DrillHistory history,
            Optional<DrillJob> job,
            boolean backingUp,
            Instant now) {
        boolean asked() {
            return !request.isEmpty() && !request.equals(history.answered());
        }

        Optional<DrillPolicy> policy() {
            return archive.map(own -> own.policy().drill());
        }
    }

    /** The value of the annotation. A standby has no backups to drill. */
    public static String request(Snapshot seen, Ledger ledger) {
        return ledger.standby().isPresent()
                ? ""
                : Excerpt.line(
                        seen.references()
                                .annotations()
                                .getOrDefault(ActionAnnotations.DRILL, "")
                                .strip(),
                        200);
    }

    public static DrillPlan plan(Facts facts) {
        DrillHistory before = facts.history();
        if (facts.job().isEmpty()) {
            return new DrillPlan(start(facts), before, DrillHealth.of(facts, before), Optional.empty());
        }
        DrillJob job = facts.job().get();
        boolean obsolete = facts.mode() == RunMode.HIBERNATING
                || facts.archive()
                        .filter(own -> own.stanza().equals(job.stanza()))
                        .isEmpty();
        Optional<DrillHistory> outcome = outcome(job, before, facts.now());
        DrillHistory after = outcome.orElse(before);
        boolean remove = facts.mode() != RunMode.SUSPENDED && (outcome.isPresent() ? after.equals(before) : obsolete);
        return new DrillPlan(
                remove ? DrillPlan.Action.REMOVE : DrillPlan.Action.NOTHING,
                after,
                DrillHealth.of(facts, after),
                facts.job().filter(any -> outcome.isEmpty()));
    }

    /** For a Job that the API server refuses, as it does over a quota. */
    public static DrillPlan refused(Facts facts, String message) {
        DrillHistory after =
                postponed(facts.history(), facts.request(), facts.now(), "The API server refused its Job: " + message);
        return new DrillPlan(DrillPlan.Action.NOTHING, after, DrillHealth.of(facts, after), Optional.empty());
    }

    private static Optional<DrillHistory> outcome(DrillJob job, DrillHistory before, Instant now) {
        if (job.state() instanceof DrillJob.Ended ended) {
            return Optional.of(
                    new DrillHistory(Optional.of(ended.result()), Optional.empty(), answered(before, job.request())));
        }
        if (before.postponed()
                .filter(known -> known.time().isAfter(job.created()))
                .isPresent()) {
            return Optional.of(before);
        }
        if (job.state() instanceof DrillJob.CutShort cut) {
            return Optional.of(postponed(before, job.request(), now, cut.cause()));
        }
        return job.state() instanceof DrillJob.Waiting waiting
                        && now.isAfter(job.created().plus(WAITS_FOR_ROOM))
                ? Optional.of(postponed(before, job.request(), now, waiting.cause()))
                : Optional.empty();
    }

    private static DrillHistory postponed(DrillHistory before, String request, Instant now, String cause) {
        return new DrillHistory(
                before.last(),
                Optional.of(new DrillHistory.Postponement(now.truncatedTo(ChronoUnit.SECONDS), cause)),
                answered(before, request));
    }

    private static String answered(DrillHistory before, String request) {
        return request.isEmpty() ? before.answered() : request;
    }

    private static DrillPlan.Action start(Facts facts) {
        if (facts.archive().isEmpty() || !facts.backedUp() || facts.mode() != RunMode.RUNNING) {
            return DrillPlan.Action.NOTHING;
        }
        if (facts.asked()) {
            return DrillPlan.Action.START;
        }
        return due(facts)
                        .filter(time -> !time.isAfter(facts.now()) && !facts.backingUp())
                        .isPresent()
                ? DrillPlan.Action.START_IN_TURN
                : DrillPlan.Action.NOTHING;
    }

    /** A stanza's first drill is due at once. */
    private static Optional<Instant> due(Facts facts) {
        Optional<DrillResult> last =
                facts.history().of(facts.archive().orElseThrow().stanza());
        return facts.policy()
                .map(DrillPolicy::schedule)
                .filter(schedule -> !schedule.equals(Schedule.NEVER))
                .flatMap(schedule -> facts.history()
                        .postponed()
                        .map(postponed -> postponed.time().plus(RETRY))
                        .or(() -> last.isEmpty()
                                ? Optional.of(Instant.EPOCH)
                                : Stream.of(
                                                Schedule.after(
                                                        schedule, last.get().time()),
                                                last.filter(result -> !result.passed())
                                                        .map(result ->
                                                                result.time().plus(RETRY)))
                                        .flatMap(Optional::stream)
                                        .min(Comparator.naturalOrder())));
    }
}
