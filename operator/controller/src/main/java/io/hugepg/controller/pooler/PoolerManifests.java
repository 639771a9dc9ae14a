package io.hugepg.controller.pooler;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.hugepg.api.Scheduling;
import io.hugepg.controller.manifest.Affinities;
import io.hugepg.controller.manifest.ContainerParts;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.controller.pki.Certificates;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.ledger.PoolerShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.plan.pooler.PoolerTarget;
import io.hugepg.core.pooler.PoolerConfig;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import io.hugepg.kube.Restricted;
import io.hugepg.kube.Scripts;
import io.hugepg.kube.UserMetadata;
import io.hugepg.kube.fleet.Quantities;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The pooler's files, identity and Deployment. */
public final class PoolerManifests {
    /** On the Deployment: its {@link PoolerShape}. */
    public static final String SHAPE = "hugepg.io/shape";

    private static final String ENTRY_POINT = "pooler.py";
    private static final List<String> SCRIPTS = List.of(
            ENTRY_POINT,
            "kubeapi.py",
            "pooler_api.py",
            "pooler_config.py",
            "pooler_console.py",
            "pooler_primary.py",
            "pooler_shares.py",
            "wire.py");

    /** How long open transactions may take when a pod is deleted. */
    private static final Duration TO_DRAIN = Duration.ofMinutes(5);

    private PoolerManifests() {}

    public static ConfigMap files(Names names, PoolerConfig config) {
        return new ConfigMapBuilder()
                .withMetadata(names.owned(names.pooler()).build())
                .addToData("pooler.json", Json.write(config))
                .addToData(SCRIPTS.stream().collect(Collectors.toMap(script -> script, Scripts::text)))
                .build();
    }

    /** It holds the pull secrets, since a change of them in the pods' template would replace the pods. */
    public static ServiceAccount account(Names names, List<String> pullSecrets) {
        return new ServiceAccountBuilder()
                .withMetadata(names.owned(names.pooler()).build())
                .withImagePullSecrets(
                        pullSecrets.stream().map(LocalObjectReference::new).toList())
                .build();
    }

    /** A pod reads who holds the leader lock, and that instance's address. There must be at least one instance. */
    public static Role role(Names names, Collection<String> instances) {
        return new RoleBuilder()
                .withMetadata(names.owned(names.pooler()).build())
                .addNewRule()
                .withApiGroups("")
                .withResources("configmaps")
                .withResourceNames(names.patroniState(PatroniState.LEADER))
                .withVerbs("get")
                .endRule()
                .addNewRule()
                .withApiGroups("")
                .withResources("pods")
                .withResourceNames(instances.stream().map(Instance::podOf).toList())
                .withVerbs("get")
                .endRule()
                .build();
    }

    /** A new ServiceAccount replaces the pods, since their tokens are void and they could not find the next primary. */
    public static Deployment deployment(Names names, PoolerTarget target, String accountUid) {
        PoolerShape shape = target.shape();
        Map<String, String> labels = InstanceLabels.ofPooler(names.cluster());
        return new DeploymentBuilder()
                .withMetadata(names.owned(names.pooler())
                        .addToAnnotations(SHAPE, Json.write(shape))
                        .build())
                .withNewSpec()
                .withReplicas(target.replicas())
                .withRevisionHistoryLimit(1)
                .withNewStrategy()
                .withType("RollingUpdate")
                .withNewRollingUpdate()
                .withNewMaxSurge(1)
                .withNewMaxUnavailable(0)
                .endRollingUpdate()
                .endStrategy()
                .withNewSelector()
                .withMatchLabels(labels)
                .endSelector()
                .withNewTemplate()
                .withNewMetadataLike(UserMetadata.on(new ObjectMeta(), shape.metadata()))
                .addToLabels(labels)
                .addToAnnotations("hugepg.io/account", accountUid)
                .addToAnnotations(
                        "hugepg.io/read-at-start", Json.write(shape.revision().parameters()))
                .endMetadata()
                .withSpec(pod(names, shape))
                .endTemplate()
                .endSpec()
                .build();
    }

    private static PodSpec pod(Names names, PoolerShape shape) {
        Scheduling cluster = Json.read(shape.scheduling(), Scheduling.class).orElse(Scheduling.ANYWHERE);
        Scheduling scheduling = Json.read(shape.revision().scheduling(), Scheduling.class)
                .orElse(new Scheduling(null, cluster.tolerations(), null, null, cluster.priorityClassName()));
        return new PodSpecBuilder()
                .withServiceAccountName(names.pooler())
                .withSecurityContext(Restricted.pod(shape.runAs()))
                .withEnableServiceLinks(false)
                .withTerminationGracePeriodSeconds(TO_DRAIN.toSeconds())
                .addToNodeSelector("kubernetes.io/os", "linux")
                .addToNodeSelector(Objects.requireNonNullElse(scheduling.nodeSelector(), Map.of()))
                .withTolerations(scheduling.tolerations())
                .withTopologySpreadConstraints(scheduling.topologySpreadConstraints())
                .withPriorityClassName(scheduling.priorityClassName())
                .withAffinity(Affinities.ofPooler(scheduling.affinity(), names.cluster()))
                .withContainers(container(shape))
                .addNewVolume()
                .withName("pooler")
                .withNewConfigMap()
                .withName(names.pooler())
                .endConfigMap()
                .endVolume()
                .addNewVolume()
                .withName("tls")
                .withNewSecret()
                .withSecretName(names.tlsSecret())
                .withDefaultMode(0640)
                .withItems(Certificates.FOR_POOLER.stream()
                        .map(key -> new KeyToPath(key, null, key))
                        .toList())
                .endSecret()
                .endVolume()
                .addNewVolume()
                .withName("tmp")
                .withNewEmptyDir()
                .withMedium("Memory")
                .endEmptyDir()
                .endVolume()
                .build();
    }

    private static Container container(PoolerShape shape) {
        return new ContainerBuilder()
                .withName(Names.POOLER_CONTAINER)
                .withImage(shape.image())
                .withCommand("python3", "-B", "-S", PodPaths.POOLER + "/" + ENTRY_POINT)
                .withSecurityContext(Restricted.container())
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                // With these, a bare psql opens PgBouncer's console.
                .withEnv(
                        new EnvVar("PGHOST", "/tmp", null),
                        new EnvVar("PGUSER", "pgbouncer", null),
                        ContainerParts.field("POD_IP", "status.podIP"))
                .withPorts(
                        ContainerParts.port("postgres", Names.POSTGRES_PORT),
                        ContainerParts.port("control", Names.POOLER_CONTROL_PORT),
                        ContainerParts.port("pooler-metrics", Names.POOLER_METRICS_PORT))
                .withResources(Quantities.of(shape.footprint()))
                .withReadinessProbe(ContainerParts.probe("/ready", Names.POOLER_METRICS_PORT, 2))
                .withLivenessProbe(ContainerParts.probe("/alive", Names.POOLER_METRICS_PORT, 10)
                        .edit()
                        .withTerminationGracePeriodSeconds(1L)
                        .build())
                .withVolumeMounts(
                        ContainerParts.mount("pooler", PodPaths.POOLER),
                        ContainerParts.mount("tls", PodPaths.TLS),
                        ContainerParts.mount("tmp", "/tmp"))
                .build();
    }
}
