package io.hugepg.kube.cluster;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.ObjectNames;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.PodStates;
import io.hugepg.kube.fleet.Quantities;
import io.hugepg.kube.fleet.SchedulingRules;
import java.util.Objects;
import java.util.Optional;

/** Reads an instance's claim, StatefulSet and pod. */
public final class InstanceReader {
    /** On a pod and its template: the {@link PodShape} that it was made from, as JSON. */
    public static final String SHAPE = "hugepg.io/shape";
    /** On a claim: the class that the spec named, if any. Kubernetes writes the default class into the claim itself. */
    public static final String STORAGE_CLASS = "hugepg.io/storage-class";

    /** On a claim: its {@link LedgerMirror}, as JSON. */
    public static final String MIRROR = "hugepg.io/provenance";

    private static final String SELECTED_NODE = "volume.kubernetes.io/selected-node";

    private final KubernetesClient client;

    public InstanceReader(KubernetesClient client) {
        this.client = client;
    }

    /** Whether it is an instance's data claim, which has the instance's own name. */
    public static boolean holdsData(PersistentVolumeClaim claim) {
        return claim.getMetadata()
                .getName()
                .equals(claim.getMetadata().getLabels().get(Labels.INSTANCE));
    }

    public Instance.Claim claim(PersistentVolumeClaim claim) {
        PersistentVolumeClaimSpec spec = claim.getSpec();
        Bytes size = new Bytes(Quantities.amount(
                "storage",
                Objects.requireNonNull(spec.getResources().getRequests().get("storage"))));
        Optional<String> volume = Optional.ofNullable(spec.getVolumeName()).filter(name -> !name.isEmpty());
        Optional<PersistentVolume> found = volume.filter(ObjectNames::possible)
                .map(name -> client.persistentVolumes().withName(name).get());
        Instance.Volume state =
                found.filter(object -> !object.isMarkedForDeletion()).isPresent()
                        ? Instance.Volume.PRESENT
                        : Instance.Volume.DELETED;
        NodeSelector reach = found.map(SchedulingRules::read)
                .or(() -> Optional.ofNullable(
                                claim.getMetadata().getAnnotations().get(SELECTED_NODE))
                        .map(NodeSelector::named))
                .orElse(NodeSelector.ANY);
        return new Instance.Claim(
                claim.getMetadata().getUid(),
                new ClusterSpec.Storage(
                        size, claim.getMetadata().getAnnotations().getOrDefault(STORAGE_CLASS, "")),
                Optional.ofNullable(claim.getStatus().getCapacity().get("storage"))
                        .map(given -> new Bytes(Quantities.amount("storage", given)))
                        .orElse(Bytes.ZERO),
                volume.isPresent() ? state : Instance.Volume.NONE,
                claim.isMarkedForDeletion(),
                reach,
                LedgerFormat.decodeMirror(
                        claim.getMetadata().getName(),
                        claim.getMetadata().getAnnotations().get(MIRROR)));
    }

    /**
     * Empty until the StatefulSet controller has seen the template, because until then it makes pods from the old one.
     */
    public static Optional<PodShape> template(StatefulSet set) {
        boolean seen = set.getStatus() != null
                && Objects.equals(
                        set.getStatus().getObservedGeneration(),
                        set.getMetadata().getGeneration());
        return seen ? shape(set.getSpec().getTemplate().getMetadata()) : Optional.empty();
    }

    public static Optional<Instance.Pod> pod(Pod pod, ServerState server) {
        return shape(pod.getMetadata())
                .map(shape -> new Instance.Pod(
                        pod.getMetadata().getUid(),
                        shape,
                        Ownership.age(pod),
                        Optional.ofNullable(pod.getSpec().getNodeName()),
                        PodStates.condition(pod, "PodScheduled", "False").map(PodCondition::getMessage),
                        pod.isMarkedForDeletion(),
                        PodStates.condition(pod, "Ready", "True").isPresent(),
                        server,
                        PodReports.read(pod)));
    }

    private static Optional<PodShape> shape(ObjectMeta metadata) {
        return Json.read(metadata.getAnnotations().get(SHAPE), PodShape.class);
    }
}
