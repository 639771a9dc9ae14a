package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.ReferencedObjects;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.VolumeSettings;
import io.hugepg.kube.cluster.InstanceReader;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Observes the other objects that a cluster depends on. */
@Singleton
final class ReferenceObserver {

    private final Surveyor surveyor;
    private final ReferenceChecks checks;

    ReferenceObserver(KubernetesClient client, Surveyor surveyor) {
        this.surveyor = surveyor;
        this.checks = new ReferenceChecks(client);
    }

    ReferencedObjects observe(
            ReconcileContext pass, ParsedSpec intent, Optional<Ledger> ledger, ActionAnnotations requests) {
        return new ReferencedObjects(
                requests.rebuild().isEmpty()
                        || exists(pass.resource().getSpec().storage().storageClassName()),
                pass.owned()
                        .named(ServiceAccount.class, pass.names().account())
                        .map(account -> Instant.parse(account.getMetadata().getCreationTimestamp())),
                intent instanceof ParsedSpec.Valid valid ? checks.unusable(pass, valid.spec(), ledger) : List.of(),
                predecessor(pass),
                intent instanceof ParsedSpec.Valid valid
                        ? pass.logins()
                                .databases(valid.spec().accessAndBackups().access())
                        : Map.of(),
                pass.resource().getMetadata().getAnnotations(),
                ledger.map(Ledger::acceptedSpec)
                        .map(accepted -> fixedClaims(pass, accepted.volumes()))
                        .orElse(Set.of()),
                surveyor.results(pass.names()),
                RehearsalObserver.read(
                        pass.names(), pass.owned().all(Job.class), pass.owned().all(Pod.class)));
    }

    /** Kubernetes is about to delete whatever a deleted resource of this name owned, so none of it may be adopted. */
    private static boolean predecessor(ReconcileContext pass) {
        Stream<HasMetadata> secrets = Stream.of(
                        pass.names().caSecret(), pass.names().tlsSecret())
                .flatMap(name -> pass.secrets().own(name).stream());
        return Stream.concat(
                        secrets,
                        Stream.of(PersistentVolumeClaim.class, ConfigMap.class, StatefulSet.class)
                                .flatMap(kind -> pass.owned().all(kind).stream()))
                .flatMap(object -> object.getMetadata().getOwnerReferences().stream())
                .anyMatch(owner -> owner.getKind().equals(pass.resource().getKind())
                        && owner.getName().equals(pass.names().cluster())
                        && !owner.getUid().equals(pass.names().uid()));
    }

    private boolean exists(@Nullable String storageClass) {
        return storageClass == null
                || storageClass.isEmpty()
                || checks.storageClass(storageClass).isPresent();
    }

    private Set<String> fixedClaims(ReconcileContext pass, VolumeSettings volumes) {
        Map<String, Boolean> expands = new HashMap<>();
        return pass.owned().all(PersistentVolumeClaim.class).stream()
                .filter(claim -> (InstanceReader.holdsData(claim) ? volumes.growTo() : volumes.walGrowTo()) != null)
                .filter(claim -> !expands.computeIfAbsent(
                        Objects.toString(claim.getSpec().getStorageClassName(), ""),
                        name -> checks.storageClass(name)
                                .map(StorageClass::getAllowVolumeExpansion)
                                .orElse(false)))
                .map(claim -> claim.getMetadata().getName())
                .collect(Collectors.toSet());
    }
}
