package io.hugepg.cli.cluster;

import io.hugepg.api.Condition;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Terminal;
import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import java.util.Optional;
import java.util.function.Predicate;
import picocli.CommandLine.Command;

/** Asks for a drill, and follows it. */
@Command(name = "drill", description = "Restores the latest backup into a scratch volume, and checks it.")
public final class DrillCommand extends Action {
    @Override
    public Integer call() {
        if (cluster().getSpec().backup() == null) {
            throw new Refusal(cluster().getMetadata().getName() + " has no repository. Add spec.backup.");
        }
        PostgresClusterStatus status = cluster().getStatus();
        if (status.standby() != null
                || (status.operation() != null && status.operation().kind().equals(StandbyOrder.KIND))) {
            throw new Refusal(cluster().getMetadata().getName()
                    + " is a standby, and has no backups of its own. Drill its source.");
        }
        String token = token();
        Predicate<PostgresCluster> answered = now -> backup(now)
                .filter(backup -> token.equals(backup.drillRequest()))
                .isPresent();
        ask(ActionAnnotations.DRILL, token, answered, DrillCommand::standingOfDrills);
        PostgresCluster after = cluster();
        return answered.test(after)
                        && !Conditions.hasReason(
                                after.getStatus().conditions(), StatusCondition.RESTORE_PROVEN, Reason.DrillPassed)
                ? Exit.FINDINGS
                : Exit.OK;
    }

    @Override
    String standing(PostgresCluster cluster) {
        return Optional.ofNullable(cluster.getStatus().operation())
                .filter(operation ->
                        operation.kind().equals("Drill") && !operation.phase().equals("Waiting"))
                .map(PostgresClusterStatus.Operation::progress)
                .or(() -> Conditions.find(cluster.getStatus().conditions(), StatusCondition.RESTORE_PROVEN)
                        .filter(proven -> proven.status().equals("Unknown")
                                || proven.reason().equals(Reason.NoRoom.name()))
                        .map(Condition::message))
                .map(Terminal::plain)
                .orElse("Waiting for the drill.");
    }

    private static String standingOfDrills(PostgresCluster cluster) {
        return Conditions.find(cluster.getStatus().conditions(), StatusCondition.RESTORE_PROVEN)
                .map(proven -> proven.reason() + ": " + proven.message())
                .orElse("");
    }

    private static Optional<PostgresClusterStatus.Backup> backup(PostgresCluster cluster) {
        return Optional.ofNullable(cluster.getStatus().backup());
    }
}
