package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.settings.ConfigFile;
import io.hugepg.kube.PodPaths;
import io.hugepg.kube.Scripts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The two containers of a major upgrade: one hands over the old image's programs, and one runs pg_upgrade with them. */
public final class UpgradeContainers {
    static final String OLD = "hugepg-old-version";
    public static final String NEW = "hugepg-upgrade";

    private UpgradeContainers() {}

    /** Puts them before the server, if the ledger has this instance upgrade its data. */
    public static void attach(PodSpec pod, Ledger ledger, String instance) {
        PodShape shape = ledger.member(instance).shape();
        Container postgres = pod.getContainers().get(0);
        ledger.operations()
                .detail(OperationState.UPGRADED_IMAGE)
                .filter(old -> !old.equals(shape.image()))
                .ifPresent(old -> {
                    PatroniConfig config = Objects.requireNonNull(ledger.config());
                    Map<String, String> parameters = new TreeMap<>(shape.settings());
                    parameters.putAll(config.reloadable());
                    parameters.putAll(config.clusterWide().parameters());
                    pod.getInitContainers()
                            .add(running(ContainerParts.before(postgres, OLD, old), "bash", "old-version.sh")
                                    .build());
                    pod.getInitContainers()
                            .add(running(
                                            ContainerParts.before(postgres, NEW, shape.image()),
                                            "python3 -B",
                                            "upgrade.py")
                                    .withEnv(postgres.getEnv())
                                    .withEnvFrom(postgres.getEnvFrom())
                                    .addAllToEnv(variables(ConfigFile.render(parameters)))
                                    .build());
                });
    }

    static List<EnvVar> variables(String configuration) {
        return List.of(
                ContainerParts.field("HUGEPG_POD", "metadata.name"),
                new EnvVar("HUGEPG_CONFIGURATION", Scripts.literal(configuration), null));
    }

    /** A pod runs its init containers again after its node's reboot, when the scripts may be gone. */
    private static ContainerBuilder running(ContainerBuilder container, String program, String script) {
        return container
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withCommand(
                        "bash",
                        "-c",
                        "[ ! -e %1$s ] || exec %2$s %1$s".formatted(PodPaths.PATRONI + "/" + script, program));
    }
}
