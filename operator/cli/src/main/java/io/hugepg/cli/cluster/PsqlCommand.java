package io.hugepg.cli.cluster;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.api.PostgresCluster;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Terminal;
import io.hugepg.core.observed.Instance;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs psql in an instance. kubectl does that, as it knows how to drive a terminal. */
@Command(name = "psql", description = "Runs psql as the superuser. Its own arguments go after --.")
public final class PsqlCommand extends Subcommand {
    @CommandLine.Parameters(index = "0", paramLabel = "CLUSTER", description = "The PostgresCluster.")
    private String name = "";

    @CommandLine.Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "For psql.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--instance", paramLabel = "INSTANCE", description = "The default is the primary.")
    private @Nullable String instance;

    @Override
    public Integer call() throws InterruptedException {
        Clusters clusters = new Clusters(kube());
        PostgresCluster cluster = clusters.require(name);
        // Patroni's label is right even while the operator is down.
        String pod = instance != null
                ? Instance.podOf(Clusters.instance(cluster, instance))
                : clusters.pods(cluster).stream()
                        .map(Pod::getMetadata)
                        .filter(meta -> "primary".equals(meta.getLabels().get(Labels.ROLE)))
                        .map(ObjectMeta::getName)
                        .findFirst()
                        .orElseThrow(() -> new Refusal(name + " has no primary. "
                                + Clusters.standing(cluster.getStatus().conditions())));
        List<String> command = new ArrayList<>(List.of(
                "kubectl",
                "exec",
                "--stdin",
                "--tty=" + (Terminal.isInput() && Terminal.isOutput()),
                "--container=" + Names.CONTAINER,
                pod));
        command.addAll(kube().flags());
        command.addAll(List.of("--", "psql"));
        command.addAll(arguments);
        try {
            return new ProcessBuilder(command).inheritIO().start().waitFor();
        } catch (IOException e) {
            throw new Refusal("Cannot run kubectl. Put it on the PATH.");
        }
    }
}
