package io.hugepg.controller.backup;

import io.hugepg.api.PostgresBackup;
import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.postgres.Sessions;
import io.hugepg.core.backup.ArchiverStatus;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.backup.BackupPlanner;
import io.hugepg.core.backup.OldStanza;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.drill.DrillHistory;
import io.hugepg.core.drill.StanzaExpiry;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.spec.RunMode;
import io.hugepg.kube.Names;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/** The backup part of a cluster's reconcile: observe, plan, execute. */
@Singleton
public final class BackupPass {
    private static final Logger LOG = Logger.getLogger(BackupPass.class);
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final BackupResources resources;

    BackupPass(BackupResources resources) {
        this.resources = resources;
    }

    /** What the cluster's reconcile has observed. */
    public record Subject(
            Names names,
            Snapshot seen,
            Optional<WalArchive> archive,
            Optional<Endpoint> primary,
            Secrets secrets,
            List<PostgresBackup> backups,
            DrillHistory drills) {}

    public BackupPlan run(Subject subject) {
        if (subject.archive().isPresent() && subject.primary().isPresent()) {
            try (Connection session = Sessions.open(subject.primary().get(), Sessions.MAINTENANCE, PATIENCE)) {
                return withPrimary(subject, subject.archive().get(), session);
            } catch (SQLException e) {
                LOG.warnf(
                        "%s: the primary could not be asked about backups: SQLSTATE %s",
                        subject.names(), e.getSQLState());
            }
        }
        BackupPlan plan = plan(subject, Optional.empty(), subject.seen().now());
        storeStates(subject, plan);
        return plan;
    }

    private BackupPlan withPrimary(Subject subject, WalArchive archive, Connection session) throws SQLException {
        Snapshot seen = subject.seen();
        Map<String, String> files = subject.secrets().values(subject.names().backupSecret());
        BackupAgent agent = new BackupAgent(
                session,
                seen.primaryRole().orElseThrow().wal().term(),
                files.getOrDefault(RepositoryFiles.REVISION, ""));
        PodShape shape =
                seen.instance(seen.primary().orElseThrow()).pod().orElseThrow().shape();
        BackupAgent.Account account = agent.ask(archive.stanza().equals(files.get(RepositoryFiles.STANZA))
                && shape.attached().reaches(archive.policy().repository()));
        BackupPlan plan = plan(subject, Optional.of(account.archiver()), account.now());
        boolean mayChange = storeStates(subject, plan);
        for (BackupPlan.Task task : plan.tasks()) {
            if (task instanceof BackupPlan.Survey) {
                agent.startSurvey();
            } else if (mayChange && task instanceof BackupPlan.Take take) {
                agent.startBackup(take, seen.uid());
            } else if (mayChange && task instanceof BackupPlan.Ask ask) {
                plan = resources.create(subject.names(), ask).map(plan::refused).orElse(plan);
            } else if (mayChange && task instanceof BackupPlan.Forget forget) {
                resources.delete(named(subject, forget.name()));
            }
        }
        Optional<OldStanza> expired = StanzaExpiry.due(seen, plan, subject.drills(), account.now());
        if (expired.isPresent()) {
            LOG.infof(
                    "%s: retention removes the old stanza %s",
                    subject.names(), expired.get().name());
            agent.startExpiry(expired.get());
        }
        return plan;
    }

    private static BackupPlan plan(Subject subject, Optional<ArchiverStatus> archiver, Instant now) {
        return BackupPlanner.plan(
                subject.names().cluster(),
                subject.archive(),
                archiver,
                subject.backups().stream().map(BackupResources::read).toList(),
                now);
    }

    /**
     * Returns whether all states were stored. No backup may start before that, as it overwrites the last one's result
     * file.
     */
    private boolean storeStates(Subject subject, BackupPlan plan) {
        return subject.seen().mode() != RunMode.SUSPENDED
                && plan.changed().stream()
                        .allMatch(request -> resources.store(named(subject, request.name()), request.state()));
    }

    private static PostgresBackup named(Subject subject, String name) {
        return subject.backups().stream()
                .filter(backup -> backup.getMetadata().getName().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
