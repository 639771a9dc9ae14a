package io.hugepg.cli.cluster;

import io.fabric8.kubernetes.api.model.Event;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Terminal;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Occurrence;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Has a replica take over. */
@Command(name = "switchover", description = "Warms a replica, and makes it the primary.")
public final class SwitchoverCommand extends Action {
    @CommandLine.Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "INSTANCE",
            description = "The default is the first replica that is ready.")
    private @Nullable String instance;

    @Override
    public Integer call() {
        PostgresCluster cluster = cluster();
        String target = instance != null
                ? Clusters.instance(cluster, instance)
                : Clusters.instances(cluster).stream()
                        .filter(it -> it.ready() && "replica".equals(it.role()))
                        .map(PostgresClusterStatus.Instance::name)
                        .findFirst()
                        .orElseThrow(() -> new Refusal(
                                cluster.getMetadata().getName() + " has no replica that is ready to take over."));
        if (target.equals(cluster.getStatus().primary())) {
            out().println(target + " is the primary already.");
            return Exit.OK;
        }
        Map<String, String> earlier = refusals(cluster);
        Predicate<PostgresCluster> done = now -> {
            refusals(now).forEach((event, message) -> {
                if (!earlier.containsKey(event)) {
                    throw new Refusal(Terminal.plain(message.replaceFirst(" To ask again.*", "")));
                }
            });
            return target.equals(now.getStatus().primary());
        };
        String former = cluster.getStatus().primary();
        String outcome = "Switched over: " + target + " is now the primary"
                + (former == null ? "." : ", in place of " + former + ".");
        return ask(ActionAnnotations.SWITCHOVER, target + "@" + token(), done, now -> outcome);
    }

    private Map<String, String> refusals(PostgresCluster cluster) {
        return kube()
                .client()
                .v1()
                .events()
                .inNamespace(kube().namespace())
                .withFields(Map.of(
                        "involvedObject.uid",
                        cluster.getMetadata().getUid(),
                        "reason",
                        Occurrence.SwitchoverRefused.name()))
                .list()
                .getItems()
                .stream()
                .collect(Collectors.toMap(event -> event.getMetadata().getUid(), Event::getMessage));
    }
}
