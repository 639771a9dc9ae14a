package io.hugepg.cli.cluster;

import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.api.PostgresCluster;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Deadline;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Terminal;
import io.hugepg.cli.command.Waiting;
import io.hugepg.core.spec.RunMode;
import io.hugepg.kube.Json;
import io.hugepg.kube.cluster.SpecReader;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** A command that asks the operator for something with an annotation, and follows the cluster until it is done. */
abstract class Action extends Subcommand {
    @Mixin
    private final Waiting waiting = new Waiting();

    @CommandLine.Parameters(index = "0", paramLabel = "CLUSTER", description = "The PostgresCluster.")
    private String name = "";

    final PostgresCluster cluster() {
        return new Clusters(kube()).require(name);
    }

    static String token() {
        return Instant.now().toString();
    }

    /** What it prints while it waits. */
    String standing(PostgresCluster cluster) {
        return Clusters.standing(cluster.getStatus().conditions());
    }

    /** {@code outcome} says what happened, given the cluster once it is {@code done}. */
    final int ask(
            String annotation,
            String value,
            Predicate<PostgresCluster> done,
            Function<PostgresCluster, String> outcome) {
        Deadline patience = waiting.patience();
        PostgresCluster cluster = cluster();
        if (SpecReader.mode(cluster.getSpec()) != RunMode.RUNNING) {
            throw new Refusal(name + " is suspended or hibernating. Remove that from its spec first.");
        }
        kube().client()
                .resource(cluster)
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        Json.write(Map.of("metadata", Map.of("annotations", Map.of(annotation, value)))));
        if (waiting.skipped) {
            out().println("Asked for it by setting " + annotation + " to " + value + ", and did not wait.");
            return Exit.OK;
        }
        String told = standing(cluster);
        for (; !done.test(cluster); cluster = cluster()) {
            String standing = standing(cluster);
            if (!standing.equals(told)) {
                err().println(standing);
                told = standing;
            }
            patience.pause("It is not done yet, and the request still stands. " + standing);
        }
        out().println(Terminal.plain(outcome.apply(cluster)));
        return Exit.OK;
    }
}
