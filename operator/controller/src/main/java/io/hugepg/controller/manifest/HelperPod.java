package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.HelperResources;
import io.hugepg.core.placement.Limits;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import io.hugepg.kube.Restricted;
import io.hugepg.kube.UserMetadata;
import io.hugepg.kube.fleet.Quantities;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The start of a Job's pod that is made from an instance's, for the certificates, the repository and whatever the user has added.
 *
 * @param postgres the instance's container, with the helper's resources
 */
record HelperPod(PodSpecBuilder pod, Container postgres) {
    /** It lacks the instance's volumes of these names. */
    static HelperPod of(Names names, PodShape shape, Set<String> without, Footprint resources, List<Limits> ranges) {
        PodSpec instance = PodAdditions.attach(
                Repositories.attach(InstancePod.spec(names, names.cluster(), shape), names, shape, Optional.empty()),
                shape.extrasOrNone());
        Container postgres = instance.getContainers().get(0);
        postgres.getVolumeMounts().removeIf(mount -> without.contains(mount.getName()));
        postgres.setResources(Quantities.of(HelperResources.fit(resources, ranges)));
        return new HelperPod(
                Restricted.helper(shape.pullSecrets(), shape.extrasOrNone().runAs())
                        .withServiceAccountName(names.account())
                        .withTerminationGracePeriodSeconds(1L)
                        .withNodeSelector(instance.getNodeSelector())
                        .withTolerations(instance.getTolerations())
                        .withPriorityClassName(instance.getPriorityClassName())
                        .withVolumes(instance.getVolumes().stream()
                                .filter(volume -> !without.contains(volume.getName()))
                                .toList()),
                postgres);
    }

    /** A container with the instance's mounts and variables. */
    ContainerBuilder container(String name, String image) {
        return ContainerParts.before(postgres, name, image)
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withEnv(postgres.getEnv())
                .withEnvFrom(postgres.getEnvFrom());
    }

    static Job job(Names names, String name, PodSpec pod, Map<String, String> annotations) {
        ObjectMeta labelled = UserMetadata.on(new ObjectMeta(), names.metadata())
                .edit()
                .addToLabels(Labels.MANAGED_BY, Labels.HUGEPG)
                .addToLabels(Labels.HELPER_OF, names.cluster())
                .addToAnnotations(annotations)
                .build();
        return new JobBuilder()
                .withNewMetadataLike(labelled)
                .withName(name)
                .withNamespace(names.namespace())
                .endMetadata()
                .withNewSpec()
                .withBackoffLimit(0)
                .withNewTemplate()
                .withMetadata(labelled)
                .withSpec(pod)
                .endTemplate()
                .endSpec()
                .build();
    }
}
