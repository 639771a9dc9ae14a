package io.hugepg.cli.cluster;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hugepg.api.Condition;
import io.hugepg.api.PostgresBackup;
import io.hugepg.api.PostgresBackupSpec;
import io.hugepg.api.PostgresBackupStatus;
import io.hugepg.api.PostgresCluster;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Deadline;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Output;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Waiting;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Creates a PostgresBackup, and follows it. */
@Command(name = "backup", description = "Takes a backup now.")
public final class BackupCommand extends Subcommand {
    @Mixin
    private final Waiting waiting = new Waiting();

    @Mixin
    private final Output output = new Output();

    @CommandLine.Parameters(paramLabel = "CLUSTER", description = "The PostgresCluster.")
    private String name = "";

    @Option(names = "--type", paramLabel = "TYPE", description = "full, the default, or incremental.")
    private PostgresBackupSpec.Type type = PostgresBackupSpec.Type.Full;

    @Override
    public Integer call() {
        Deadline patience = waiting.patience();
        PostgresCluster cluster = new Clusters(kube()).require(name);
        if (cluster.getSpec().backup() == null) {
            throw new Refusal(name + " has no repository. Add spec.backup.");
        }
        PostgresBackup wanted = new PostgresBackup();
        wanted.setMetadata(new ObjectMetaBuilder()
                .withGenerateName(cluster.getMetadata().getName() + "-")
                .withNamespace(kube().namespace())
                .build());
        wanted.setSpec(new PostgresBackupSpec(cluster.getMetadata().getName(), type));
        PostgresBackup backup = kube().client().resource(wanted).create();
        String title = "postgresbackup.hugepg.io/" + backup.getMetadata().getName();
        String told = "";
        while (!waiting.skipped
                && !Conditions.holds(conditions(backup), StatusCondition.READY)
                && !Conditions.holds(conditions(backup), StatusCondition.STALLED)) {
            String standing = Clusters.standing(conditions(backup));
            if (!standing.equals(told) && conditions(backup) != null) {
                err().println(standing);
            }
            told = standing;
            patience.pause(standing);
            backup = kube().client().resource(backup).require();
        }
        String outcome = waiting.skipped ? " created" : ": " + Clusters.standing(conditions(backup));
        output.print(out(), backup, () -> out().println(title + outcome));
        return Conditions.holds(conditions(backup), StatusCondition.STALLED) ? Exit.FINDINGS : Exit.OK;
    }

    private static @Nullable List<Condition> conditions(PostgresBackup backup) {
        return Optional.ofNullable(backup.getStatus())
                .map(PostgresBackupStatus::conditions)
                .orElse(null);
    }
}
