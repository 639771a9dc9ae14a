package io.hugepg.core.backup;

import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plans a cluster's backups for one reconcile. The repository is the source of truth: a request is complete when a
 * backup there carries its UID, so one that a failover or a restart interrupted is taken again.
 */
public final class BackupPlanner {
    private static final Duration SURVEY_STANDS = Duration.ofMinutes(10);
    private static final Duration FAILED_SURVEY_STANDS = Duration.ofSeconds(10);
    /** A backup that runs gives a sign of life every few seconds. */
    private static final Duration SILENCE = Duration.ofMinutes(1);

    private static final Duration RETRY_PAUSE = Duration.ofMinutes(5);
    private static final Duration LONGEST_RUN = Duration.ofDays(1);
    private static final int FAILURES_KEPT = 3;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmm", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final String cluster;
    private final WalArchive archive;
    private final ArchiverStatus archiver;
    private final Instant now;
    private final List<BackupRequest> requests;
    private final List<BackupPlan.Task> tasks = new ArrayList<>();

    private BackupPlanner(
            String cluster, WalArchive archive, ArchiverStatus archiver, List<BackupRequest> requests, Instant now) {
        this.requests = requests;
        this.cluster = cluster;
        this.archive = archive;
        this.archiver = archiver;
        this.now = now;
    }

    /** Plans the backups. {@code archiver} is empty while there is no primary to ask. */
    public static BackupPlan plan(
            String cluster,
            Optional<WalArchive> archive,
            Optional<ArchiverStatus> archiver,
            List<BackupRequest> requests,
            Instant now) {
        List<BackupRequest> sorted = requests.stream()
                .sorted(Comparator.comparing(BackupRequest::created).thenComparing(BackupRequest::name))
                .toList();
        if (archive.isEmpty()) {
            return idle(
                    sorted,
                    Reason.NotConfigured,
                    "No backups are taken: " + cluster + " has no spec.backup, or is a standby or an import.",
                    false);
        }
        if (archiver.isEmpty()) {
            return idle(sorted, Reason.NoPrimary, "Backups wait for " + cluster + " to have a primary.", false);
        }
        if (!archiver.get().current()) {
            BackupPlan waiting =
                    idle(sorted, Reason.Configuring, "The primary has yet to get the repository's settings.", true);
            return BackupHealth.behind(archiver.get(), now)
                    .map(finding -> new BackupPlan(waiting.changed(), List.of(), finding, Optional.empty(), false))
                    .orElse(waiting);
        }
        return new BackupPlanner(cluster, archive.get(), archiver.get(), sorted, now).plan();
    }

    private static BackupPlan idle(List<BackupRequest> requests, Reason reason, String message, boolean busy) {
        BackupRequest.State waiting = BackupRequest.State.pending(reason, message);
        List<BackupRequest> changed = requests.stream()
                .filter(request -> request.state().open() && !request.state().equals(waiting))
                .map(request -> request.with(waiting))
                .toList();
        return new BackupPlan(
                changed,
                List.of(),
                new StatusCondition(StatusCondition.BACKUP_HEALTHY, StatusCondition.Truth.Unknown, reason, message),
                Optional.empty(),
                busy);
    }

    private BackupPlan plan() {
        if (archiver.survey().filter(this::stands).isEmpty()) {
            tasks.add(new BackupPlan.Survey());
        }
        Optional<List<Backup>> backups =
                archiver.survey().filter(survey -> survey.trouble().isEmpty()).map(ArchiverStatus.Survey::backups);
        List<BackupRequest> after = new ArrayList<>();
        boolean taken = running().isPresent();
        for (BackupRequest request : requests) {
            BackupRequest next =
                    request.with(request.state().open() ? progress(request, backups, taken) : review(request, backups));
            taken |= next.state().phase() == BackupRequest.Phase.Running;
            after.add(next);
        }
        boolean open = after.stream().anyMatch(request -> request.state().open());
        Optional<NextBackup> due = backups.flatMap(found -> NextBackup.next(
                archive.policy(),
                found,
                archiver.survey().filter(ArchiverStatus.Survey::gap).map(ArchiverStatus.Survey::time)));
        if (!open && !taken) {
            due.ifPresent(next -> schedule(next, after));
        }
        prune(after);
        Optional<BackupPlan.Window> window =
                backups.filter(found -> !found.isEmpty()).map(this::window);
        return new BackupPlan(
                after.stream().filter(request -> !requests.contains(request)).toList(),
                List.copyOf(tasks),
                BackupHealth.of(
                        archiver,
                        window,
                        due.filter(next ->
                                running().isEmpty() || now.isAfter(next.time().plus(LONGEST_RUN))),
                        after,
                        now),
                window,
                open || taken || !tasks.isEmpty());
    }

    private boolean stands(ArchiverStatus.Survey survey) {
        return now.isBefore(survey.time().plus(survey.trouble().isEmpty() ? SURVEY_STANDS : FAILED_SURVEY_STANDS));
    }

    private Optional<ArchiverStatus.Attempt> running() {
        return archiver.attempt()
                .filter(attempt ->
                        !attempt.ended() && now.isBefore(attempt.time().plus(SILENCE)));
    }

    private BackupRequest.State progress(BackupRequest request, Optional<List<Backup>> backups, boolean anotherRuns) {
        Optional<Backup> done = backups.stream()
                .flatMap(List::stream)
                .filter(backup -> backup.request().equals(request.uid()))
                .findFirst();
        if (done.isPresent()) {
            Backup backup = done.get();
            return new BackupRequest.State(
                    BackupRequest.Phase.Completed,
                    Reason.Completed,
                    "Backup " + backup.label() + " is in the repository.",
                    Optional.of(backup.stop()),
                    Optional.of(new BackupRequest.Stored(archive.stanza(), backup.label(), backup.storedBytes())));
        }
        Optional<ArchiverStatus.Attempt> own =
                archiver.attempt().filter(attempt -> attempt.request().equals(request.uid()));
        Optional<PgBackRestError> failure = own.flatMap(ArchiverStatus.Attempt::trouble);
        if (failure.isPresent()) {
            return new BackupRequest.State(
                    BackupRequest.Phase.Failed,
                    failure.get().reason(),
                    failure.get().message(),
                    own.map(ArchiverStatus.Attempt::time),
                    Optional.empty());
        }
        if (own.isEmpty() || !own.equals(running())) {
            if (anotherRuns) {
                return BackupRequest.State.pending(Reason.Queued, "Another backup of " + cluster + " is running.");
            }
            if (backups.isEmpty()) {
                return archiver.survey()
                        .flatMap(ArchiverStatus.Survey::trouble)
                        .map(trouble -> BackupRequest.State.pending(trouble.reason(), trouble.message()))
                        .orElse(BackupRequest.State.pending(Reason.Configuring, "Reading the repository."));
            }
            tasks.add(new BackupPlan.Take(
                    request, RetentionCount.keep(archive.policy(), backups.get(), requests, request)));
        }
        return new BackupRequest.State(
                BackupRequest.Phase.Running,
                Reason.Running,
                "The primary is copying its data.",
                Optional.empty(),
                Optional.empty());
    }

    /** Retention removes the oldest, so a backup has expired only if the repository begins after it. */
    private BackupRequest.State review(BackupRequest request, Optional<List<Backup>> backups) {
        BackupRequest.State state = request.state();
        Optional<String> oldest =
                backups.flatMap(found -> found.stream().findFirst()).map(Backup::label);
        boolean expired = state.phase() == BackupRequest.Phase.Completed
                && oldest.isPresent()
                && state.stored()
                        .filter(stored -> stored.stanza().equals(archive.stanza())
                                && stored.label().compareTo(oldest.get()) < 0)
                        .isPresent();
        return expired
                ? new BackupRequest.State(
                        BackupRequest.Phase.Expired,
                        Reason.Expired,
                        "Retention has removed this backup.",
                        state.finished(),
                        state.stored())
                : state;
    }

    private void schedule(NextBackup due, List<BackupRequest> requests) {
        boolean pausing = requests.stream()
                .filter(request -> request.scheduled() && request.state().phase() == BackupRequest.Phase.Failed)
                .flatMap(request -> request.state().finished().stream())
                .anyMatch(failed -> now.isBefore(failed.plus(RETRY_PAUSE)));
        if (!pausing && !due.time().isAfter(now)) {
            boolean full = due.fullAt(now);
            String name = cluster + (full ? "-full-" : "-incremental-") + STAMP.format(now);
            if (requests.stream().noneMatch(request -> request.name().equals(name))) {
                tasks.add(new BackupPlan.Ask(name, full));
            }
        }
    }

    private void prune(List<BackupRequest> requests) {
        List<BackupRequest> failed = scheduled(requests, BackupRequest.Phase.Failed);
        Stream.concat(
                        scheduled(requests, BackupRequest.Phase.Expired).stream(),
                        failed.stream().limit(Math.max(0, failed.size() - FAILURES_KEPT)))
                .forEach(request -> tasks.add(new BackupPlan.Forget(request.name())));
    }

    private static List<BackupRequest> scheduled(List<BackupRequest> requests, BackupRequest.Phase phase) {
        return requests.stream()
                .filter(request -> request.scheduled() && request.state().phase() == phase)
                .toList();
    }

    /**
     * The window starts a second after a backup ends, because pgBackRest needs a backup that ended in an earlier second
     * than the target.
     */
    private BackupPlan.Window window(List<Backup> backups) {
        Optional<Instant> from = backups.stream()
                .filter(Backup::whole)
                .findFirst()
                .map(first -> first.stop().plusSeconds(1));
        return new BackupPlan.Window(
                backups,
                from,
                from.flatMap(start -> archiver.restorable().filter(time -> !time.isBefore(start))),
                archiver.survey().orElseThrow().old());
    }
}
