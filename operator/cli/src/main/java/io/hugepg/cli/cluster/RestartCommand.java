package io.hugepg.cli.cluster;

import io.hugepg.api.Condition;
import io.hugepg.api.PostgresCluster;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Refusal;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** Replaces every pod. */
@Command(name = "restart", description = "Replaces every pod: the replicas, then the primary after a switchover.")
public final class RestartCommand extends Action {
    @Override
    public Integer call() {
        Clusters clusters = new Clusters(kube());
        List<Condition> before = cluster().getStatus().conditions();
        Set<String> old = clusters.pods(cluster()).stream()
                .map(pod -> pod.getMetadata().getUid())
                .collect(Collectors.toSet());
        Predicate<PostgresCluster> done = now -> {
            List<Condition> conditions = now.getStatus().conditions();
            // A restart is also how a halted rollout is tried again, so the old halt does not count.
            Optional<Condition> stalled = Conditions.find(conditions, StatusCondition.STALLED)
                    .filter(it -> it.status().equals("True"));
            if (stalled.isPresent()
                    && !(Conditions.hasReason(conditions, StatusCondition.STALLED, Reason.RolloutHalted)
                            && stalled.equals(Conditions.find(before, StatusCondition.STALLED)))) {
                throw new Refusal("The restart waits for a change of the spec. " + Clusters.standing(conditions));
            }
            return Conditions.holds(conditions, StatusCondition.READY)
                    && clusters.pods(now).stream()
                            .noneMatch(pod -> old.contains(pod.getMetadata().getUid()));
        };
        return ask(ActionAnnotations.RESTART, token(), done, RestartCommand::outcome);
    }

    private static String outcome(PostgresCluster cluster) {
        return "Restarted " + cluster.getMetadata().getName() + ": every pod is new, and "
                + cluster.getStatus().primary() + " is the primary.";
    }
}
