package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.plan.step.HelperJob;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The Job that runs {@code rehearsal.py} before a major upgrade. */
public final class RehearsalJob {
    private static final Footprint RESOURCES =
            new Footprint(Map.of("cpu", 100L, "memory", 256L << 20), Map.of("cpu", 2000L, "memory", 2L << 30));
    private static final Set<String> OF_THE_SERVER = Set.of("data", "settings", "sockets");

    private RehearsalJob() {}

    public static Job render(Names names, HelperJob.RehearseUpgrade wanted, List<Limits> ranges) {
        PodShape shape = wanted.present().withPullSecrets(wanted.pullSecrets());
        HelperPod helper = HelperPod.of(names, shape, OF_THE_SERVER, RESOURCES, ranges);
        PodSpec pod = helper.pod()
                .withNewAffinity()
                .withNewNodeAffinity()
                .addNewPreferredDuringSchedulingIgnoredDuringExecution()
                .withWeight(100)
                .withNewPreference()
                .withMatchFields(new NodeSelectorRequirement("metadata.name", "In", List.of(wanted.node())))
                .endPreference()
                .endPreferredDuringSchedulingIgnoredDuringExecution()
                .endNodeAffinity()
                .endAffinity()
                .withInitContainers(helper.container(UpgradeContainers.OLD, shape.image())
                        .withCommand("bash", PodPaths.PATRONI + "/old-version.sh")
                        .build())
                .withContainers(helper.container(
                                UpgradeContainers.NEW, wanted.next().image())
                        .withCommand("python3", "-B", PodPaths.PATRONI + "/rehearsal.py")
                        .addAllToEnv(UpgradeContainers.variables(wanted.next().configuration()))
                        .addToEnv(
                                new EnvVar("HUGEPG_PRIMARY", names.host(names.readWrite()), null),
                                new EnvVar("HUGEPG_VERIFY_BACKUP", wanted.verifyBackup() ? "yes" : "", null))
                        .build())
                .build();
        return HelperPod.job(names, names.cluster() + "-" + wanted.name(), pod, Map.of());
    }
}
